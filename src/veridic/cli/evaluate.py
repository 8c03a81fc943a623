"""veridic eval"""

from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

from veridic.cli import options
from veridic.cli.console import emit, say, track, warn
from veridic.errors import SourceError
from veridic.records import Effort, Engine
from veridic.reports.json_lines import json_line

app = Typer(help="Measure Veridic on a benchmark.", no_args_is_help=True)
First = Annotated[int | None, Option(min=1, metavar="N", help="Check only the first N claims.")]


@app.command()
def fever(
    claims: Annotated[
        Path, Argument(help="Claims in FEVER's format, or fever:dev or fever:test to download.", show_default=False)
    ],
    first: First = None,
    predictions: Annotated[Path | None, Option(metavar="OUT", help="Write the official predictions file.")] = None,
    library: options.LibraryFolder = None,
    against: options.Against = None,
    engine: options.EngineName = Engine.DEFAULT,
    effort: options.EffortLevel = Effort.BALANCED,
    model: options.ModelFolder = None,
    judge: options.JudgeName = None,
    as_json: options.AsJson = False,
) -> None:
    """Score verdicts and evidence as FEVER's official scorer does."""
    from veridic.evaluation.fever import read_gold
    from veridic.evaluation.run import evaluate
    from veridic.remote import downloads, manifest

    if manifest.is_download(claims):
        files = downloads.locate(str(claims), manifest.CLAIMS)
        downloads.fetch(str(claims), files, track, warn)
        claims = files[0].path
    golds = list(islice(read_gold(claims), first))
    if not golds:
        raise SourceError(f"{claims} has no claims. Name a file in FEVER's format.")
    if len({gold.label is None for gold in golds}) > 1:
        raise SourceError(f"{claims} labels only some of its claims. Label all of them, or none.")
    if predictions:
        if predictions.exists() and predictions.samefile(claims):
            raise BadParameter("--predictions would overwrite the claims. Name another file.")
        predictions.open("a").close()  # find out now, not after the run, that it cannot be written
    checker = options.open_checker(
        options.open_library(library, against), engine=engine, effort=effort, model=model, judge=judge
    )
    figures, said = evaluate(checker, golds, track)
    if predictions:
        predictions.write_text("".join(json_line(each.as_row()) + "\n" for each in said), encoding="utf-8")
    show_figures(figures, as_json)


@app.command()
def pairs(
    file: Annotated[Path, Argument(help="Rows of claim, evidence and label.", show_default=False)],
    first: First = None,
    effort: options.EffortLevel = Effort.BALANCED,
    model: options.ModelFolder = None,
    judge: options.JudgeName = None,
    as_json: options.AsJson = False,
) -> None:
    """Score verdicts alone, on claims that come with their evidence."""
    from veridic.evaluation.pairs import read_pairs
    from veridic.evaluation.run import evaluate_pairs
    from veridic.text.pipeline import Pipeline

    rows = list(islice(read_pairs(file), first))
    if not rows:
        raise SourceError(f"{file} has no claims. Name a file with claim, evidence and label columns.")
    show_figures(evaluate_pairs(rows, Pipeline(effort, model, judge), track), as_json)


def show_figures(figures: dict[str, object], as_json: bool) -> None:
    if as_json:
        emit(figures)
    else:
        figures.pop("reliability", None)  # it is for plotting
        say("\n".join(f"{name.replace('_', ' '):<20}{figure}" for name, figure in figures.items()))
