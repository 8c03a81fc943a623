"""veridic train emba"""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from veridic.cli import options
from veridic.cli.console import say, track
from veridic.cli.train import train_extra


def train(
    files: Annotated[list[Path], Argument(help="Labelled claims with their evidence: yours, or FEVER's.")],
    output: Annotated[Path, Option(metavar="DIR", help="Where to write the model. Run again to resume.")],
    dev: Annotated[Path, Option(metavar="FILE", help="Other labelled claims, to fit the confidence on.")],
    library: Annotated[Path | None, Option(metavar="DIR", help="The library to check --dev against.")] = None,
    against: options.Against = None,
    documents: Annotated[
        list[Path] | None, Option(metavar="SOURCE", help="More pages to train among, or FEVER's wiki-pages.")
    ] = None,
    glove: Annotated[Path | None, Option(metavar="FILE", help="Word vectors in GloVe's text format.")] = None,
    vectors: Annotated[
        str | None, Option(metavar="NAME|DIR", help="Take this model's word vectors, not the shipped reader's.")
    ] = None,
    borrow: Annotated[bool, Option("--borrow", hidden=True)] = False,  # for the shipped model alone
    epochs: Annotated[float, Option(min=0.001)] = 2.0,
    learning_rate: Annotated[float, Option(min=0.0)] = 1e-3,
    seed: int = 0,
) -> None:
    """Train EMBA, one network that selects sentences and gives the verdict."""
    if glove and vectors:
        raise BadParameter("--glove and --vectors both give the word vectors. Choose one.")
    with train_extra():
        from veridic.training.emba.run import Recipe, train_emba

    base = vectors or Recipe.base
    recipe = Recipe(files, documents or (), base, glove=glove, epochs=epochs, learning_rate=learning_rate, seed=seed)
    train_emba(recipe, dev, options.open_library(library, against).snapshot(), output, track, borrow=borrow)
    say(f"Trained. Check with it: veridic check --engine emba --model {output} ...")
