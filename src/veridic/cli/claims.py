"""veridic train claims, and veridic eval claims"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from veridic.cli import options
from veridic.cli.console import say, track
from veridic.cli.evaluate import show_figures
from veridic.cli.train import train_extra


def train(
    claimbuster: Annotated[Path, Argument(help="Sentences with ClaimBuster's verdicts.", show_default=False)],
    kinds: Annotated[Path, Option(metavar="FILE", help="Rows of text and kind.")],
    facts: Annotated[list[Path], Option(metavar="SOURCE", help="Prose that is all assertions; repeatable.")],
    output: Annotated[Path, Option(metavar="DIR", help="Where to write the model. Run again to resume.")],
    prose: Annotated[list[Path] | None, Option(metavar="SOURCE", help="Other prose, for its syntax.")] = None,
    sentences: Annotated[int, Option(min=1, help="To take from --facts; half as many from --prose.")] = 22_000,
    base: Annotated[str, Option(metavar="NAME|DIR")] = "cross-encoder/ms-marco-MiniLM-L6-v2",
    layers: Annotated[int, Option(min=1, help="Of the base, to keep.")] = 4,
    lender: Annotated[
        str | None, Option(metavar="NAME", help="A model beside the output, whose word vectors it shares.")
    ] = None,
    epochs: Annotated[float, Option(min=0.001)] = 1.15,
    learning_rate: Annotated[float, Option(min=0.0)] = 3e-4,
    seed: int = 0,
) -> None:
    """Train the model that finds, ranks and splits a document's claims."""
    with train_extra():
        from veridic.training.claims import Recipe, train_claims

    recipe = Recipe(
        claimbuster, kinds, facts, prose or (), base, layers, sentences, epochs, learning_rate, seed, lender
    )
    train_claims(recipe, output, track)
    say(f"Trained. Measure it: veridic eval claims --model {output} ...")


def evaluate(
    file: Annotated[Path, Argument(help="ClaimBuster's table, or Factcheck-Bench's answers.", show_default=False)],
    skip: Annotated[int, Option(min=0, metavar="N", help="Leave out the first N rows.")] = 0,
    model: options.ModelFolder = None,
    as_json: options.AsJson = False,
) -> None:
    """Score how well claims are told from other sentences."""
    from veridic.evaluation.claims import evaluate_claims

    show_figures(evaluate_claims(file, skip, model, track), as_json)
