"""veridic add, veridic library"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

import veridic
from veridic.cli.console import emit, out, track, warn
from veridic.cli.options import AsJson, LibraryFolder
from veridic.reports.terminal import plain

app = Typer(help="Look at a library, or take files out of it.", no_args_is_help=True)


def add(
    sources: Annotated[list[Path], Argument(help="Files and folders.", show_default=False)],
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    """Put documents in a library. Safe to run again: only what changed is read."""
    report = veridic.Library(library).add(*sources, track=track)
    for cause in report.failed.values():
        warn(cause)
    for path in report.missing:
        warn(f"{path} is gone from its folder, but still in the library. `veridic library remove` takes it out.")
    if as_json:
        emit(report)
    else:
        counts = {"added": report.added, "updated": report.updated, "unchanged": report.unchanged}
        summary = ", ".join(f"{len(files):,} {fate}" for fate, files in counts.items())
        out.print(f"Files: {summary}, {len(report.failed):,} not read.")
    if report.failed:
        raise Exit(1)


@app.command()
def info(
    library: LibraryFolder = None,
    files: Annotated[bool, Option("--files", help="List every file.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show where the library is and what it holds."""
    facts = veridic.Library(library).info()
    if as_json:
        emit(facts)
        return
    lines = [
        f"Library    {facts.folder} (format {facts.format})",
        f"Files      {len(facts.files):,}",
        f"Documents  {facts.documents:,}",
        f"Sentences  {facts.sentences:,}",
        *(f"{file.sentences:>11,}  {file.path}" for file in facts.files if files),
    ]
    out.print(plain("\n".join(lines)), soft_wrap=True)


@app.command()
def remove(
    sources: Annotated[list[Path], Argument(help="Files and folders that were added.", show_default=False)],
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    """Take files out of the library. The files themselves are not touched."""
    removed = veridic.Library(library).remove(*sources)
    if as_json:
        emit({"removed": removed})
    else:
        out.print(f"Files: {len(removed):,} removed.")
