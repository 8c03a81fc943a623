"""veridic train"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option, Typer

from veridic.cli import options
from veridic.cli.console import say, track
from veridic.errors import ModelError, needs_extra

app = Typer(help="Train Veridic's models. Needs the train extra.", no_args_is_help=True)


@contextmanager
def train_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModelError(needs_extra("Training", "train")) from error


@app.command()
def reader(
    files: Annotated[list[Path], Argument(help="Labelled files: yours, FEVER, SNLI, MultiNLI or MS MARCO.")],
    output: Annotated[Path, Option(metavar="DIR", help="Where to write the model. Run again to resume.")],
    documents: Annotated[
        list[Path] | None, Option(metavar="SOURCE", help="Whole documents to learn from, or FEVER's wiki-pages.")
    ] = None,
    base: Annotated[str | None, Option(metavar="NAME|DIR", help="Start from this, not the shipped reader.")] = None,
    ranker_base: Annotated[str | None, Option(metavar="NAME|DIR", help="The same, for the ranker.")] = None,
    teach: Annotated[int, Option(min=0, metavar="N", help="Have the judge review N doubtful negatives.")] = 0,
    adapt: Annotated[int, Option(min=0, metavar="N", help="Train the default judge too, on N examples.")] = 0,
    judge: options.JudgeName = None,
    epochs: Annotated[float, Option(min=0.001)] = 1.0,
    learning_rate: Annotated[float, Option(min=0.0)] = 3e-5,
    seed: int = 0,
) -> None:
    """Train the reader, which ranks and judges sentences, and the ranker that goes before it."""
    with train_extra():
        from veridic.training.reader import Recipe, train_reader

    bases: dict[str, Any] = {name: given for name, given in (("base", base), ("ranker_base", ranker_base)) if given}
    recipe = Recipe(
        files,
        documents or (),
        judge=judge,
        teach=teach,
        adapt=adapt,
        epochs=epochs,
        learning_rate=learning_rate,
        seed=seed,
        **bases,
    )
    train_reader(recipe, output, track)
    say(f"Trained. Check with it: veridic check --model {output} ...")


@app.command()
def decision(
    model: Annotated[Path, Option(metavar="DIR", help="The model to fit, which `veridic train reader` wrote.")],
    claims: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Labelled claims in FEVER's format; repeatable.")
    ] = None,
    pages: Annotated[
        list[Path] | None, Option(metavar="SOURCE", help="The documents of each --claims, in the same order.")
    ] = None,
    pairs: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Labelled claims with their evidence given; repeatable.")
    ] = None,
    judge: options.JudgeName = None,
    seed: int = 0,
) -> None:
    """Fit the judge's head, the confidence and the gates, on claims that the reader was not trained on."""
    with train_extra():
        from veridic.training.decision import train_decision
    from veridic.evaluation.fever import read_gold
    from veridic.evaluation.pairs import read_pairs

    claims, pages = claims or [], pages or []
    if len(claims) != len(pages) or not (claims or pairs):
        raise BadParameter("Give --claims, each with its --pages, or --pairs.")
    libraries = [options.open_library(None, [source]).snapshot() for source in pages]
    sets = [[(gold, library) for gold in read_gold(file)] for file, library in zip(claims, libraries, strict=True)]
    train_decision(sets + [list(read_pairs(file)) for file in pairs or ()], model, judge, seed, track)
    say(f"Fitted the decision in {model}.")
