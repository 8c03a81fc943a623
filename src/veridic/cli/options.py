"""Options that several commands share, and what they open."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import BadParameter, Option

import veridic
from veridic.cli.console import track, working
from veridic.errors import SourceError
from veridic.records import Effort, Engine

if TYPE_CHECKING:
    from veridic import Checker, Library
    from veridic.checker import Online

LibraryFolder = Annotated[
    Path | None, Option("--library", metavar="DIR", help="The library. By default, one in your data folder.")
]
Against = Annotated[
    list[Path] | None,
    Option("--against", metavar="SOURCE", help="A file or folder to read for this run only, in place of a library."),
]
Example = Annotated[bool, Option("--example", help="Check against the example documents.")]
AsJson = Annotated[bool, Option("--json", help="Write JSON lines, and nothing else, on standard output.")]
EffortLevel = Annotated[Effort, Option("--effort", help="How often the large judge is asked. fast needs no download.")]
EngineName = Annotated[Engine, Option("--engine", help="emba is one small network: for study, and less accurate.")]
ModelFolder = Annotated[Path | None, Option("--model", metavar="DIR", help="A model that `veridic train` wrote.")]
JudgeName = Annotated[
    str | None, Option("--judge", metavar="NAME|DIR", help="The large entailment model, on the hub or in a folder.")
]


def open_library(
    folder: Path | None, against: list[Path] | None, on_unread: Callable[[str], None] | None = None
) -> "Library":
    """A source that cannot be read is an error, unless `on_unread` takes its cause and others could be read."""
    if not against:
        return veridic.Library(folder)
    if folder:
        raise BadParameter("--against stands in for a library. Give it or --library, not both.")
    library = veridic.Library.in_memory()
    report = library.add(*against, track=track)
    if report.failed and on_unread and report.added:
        for cause in report.failed.values():
            on_unread(cause)
    elif report.failed:
        raise SourceError("\n".join(report.failed.values()))
    return library


def open_checker(library: "Library | Online | None", **settings: Any) -> "Checker":
    with working("Preparing the models"):
        return veridic.Checker(library, **settings)
