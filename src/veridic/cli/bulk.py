"""The options for long runs, which `check --claims` and `screen` share."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from veridic.cli.console import note, track, warn

if TYPE_CHECKING:
    from veridic.bulk.work import Work

Results = Annotated[
    Path | None,
    Option("--results", metavar="FILE", help="Write every row to a .jsonl or .parquet file. Run again to resume."),
]
Ray = Annotated[
    str | None, Option("--ray", metavar="local|ADDRESS", help="Work on a Ray cluster: a new one here, or HOST:PORT.")
]


def save(work: "Work", rows: Iterable[Any], results: Path, ray: str | None, inputs: Iterable[Path]) -> Counter[str]:
    """Returns the outcomes of all the file's rows, those of an earlier run too."""
    from veridic.bulk import run

    counts = run.save(work, rows, results, ray, inputs, track, warn)
    note(f"Wrote {results}. Rows: {counts.total():,}.")
    return counts
