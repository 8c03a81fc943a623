"""veridic add, veridic library"""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option, Typer

import veridic
from veridic.cli.console import emit, say, track, warn
from veridic.cli.graph import refit
from veridic.cli.options import AsJson, LibraryFolder

app = Typer(help="Look at a library, verify it, or take files out of it.", no_args_is_help=True)


def add(
    sources: Annotated[
        list[Path] | None,
        Argument(
            help="Files and folders, or a download: wikipedia:simple, wikipedia:en, fever:wiki.", show_default=False
        ),
    ] = None,
    openings: Annotated[
        bool | None,
        Option(
            "--openings/--full",
            help="How much of a wiki's pages to read. By default, openings of wikipedia:en only.",
            show_default=False,
        ),
    ] = None,
    facts: Annotated[list[Path] | None, Option(metavar="FILE", help="A table of head, relation and tail.")] = None,
    names: Annotated[list[Path] | None, Option(metavar="FILE", help="A table of ids and their names.")] = None,
    keep: Annotated[
        int | None, Option(min=1, metavar="N", help="From each file of facts, keep the N best-connected entities.")
    ] = None,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    """Put documents and facts in a library. Safe to run again: only what changed is read."""
    if not (sources or facts or names):
        raise BadParameter("Name files or folders to add, or a table with --facts or --names.")
    opened = veridic.Library(library)
    report = opened.add(
        *sources or (), facts=facts or (), names=names or (), keep=keep, openings=openings, track=track, announce=warn
    )
    for cause in report.failed.values():
        warn(cause)
    for path in report.missing:
        warn(f"{path} is gone from its folder, but still in the library. `veridic library remove` takes it out.")
    for path in report.unfinished:
        warn(f"An earlier add of {path} was interrupted. Add it again to go on, or `veridic library remove` it.")
    if as_json:
        emit(report)
    else:
        counts = {"added": report.added, "updated": report.updated, "unchanged": report.unchanged}
        summary = ", ".join(f"{len(files):,} {fate}" for fate, files in counts.items())
        resumed = f" {len(report.resumed):,} went on from an interrupted add." if report.resumed else ""
        say(f"Files: {summary}, {len(report.failed):,} not read.{resumed}")
    refit(opened)
    if report.failed:
        raise Exit(1)


@app.command()
def info(
    library: LibraryFolder = None,
    files: Annotated[bool, Option("--files", help="List every file.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show where the library is and what it holds."""
    held = veridic.Library(library).info()
    if as_json:
        emit(held)
        return
    lines = [
        f"Library    {held.folder} (format {held.format})",
        f"Files      {len(held.files):,}",
        f"Documents  {held.documents:,}",
        f"Sentences  {held.sentences:,}",
        *([f"Facts      {held.facts:,}", f"Names      {held.names:,}"] if held.facts or held.names else []),
        *(f"{file.sentences or file.facts or file.names:>11,}  {file.path}" for file in held.files if files),
    ]
    if held.unfinished:
        lines.append(f"Unfinished {len(held.unfinished):,} files, of an add that is running or was interrupted")
        lines += (f"{file.sentences:>11,}  {file.path}" for file in held.unfinished if files)
    say("\n".join(lines))


@app.command()
def remove(
    sources: Annotated[list[Path], Argument(help="Files and folders that were added.", show_default=False)],
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    """Take files out of the library. The files themselves are not touched."""
    opened = veridic.Library(library)
    removed = opened.remove(*sources, announce=warn)
    if as_json:
        emit({"removed": removed})
    else:
        say(f"Files: {len(removed):,} removed.")
    refit(opened)


@app.command()
def verify(library: LibraryFolder = None, as_json: AsJson = False) -> None:
    """Check every byte of the index against its checksums."""
    checked = veridic.Library(library).verify(track)
    if as_json:
        emit({"checked_bytes": checked})
    else:
        say(f"The index is sound: {checked:,} bytes match their checksums.")
