"""Rows through their work, here or on a cluster, and into a file that an interrupted run goes on with."""

import json
import logging
import os
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from veridic.batching import begun
from veridic.bulk.journal import Journal, journal_for, mark
from veridic.bulk.session import connected
from veridic.bulk.work import Work
from veridic.errors import VeridicError, needs_extra
from veridic.progress import Track, silently
from veridic.reports.destination import publish, refuse_unwritable
from veridic.sources.rows import JSON_LINES

_PARQUET = ".parquet"
_LOG = logging.getLogger(__name__)


def stream(work: Work, rows: Iterable[Any], ray: str | None = None) -> Generator[Any, None, None]:
    """One result for each row, in order. `ray` is "local", or a cluster's address."""
    rows = begun(rows)
    if ray is None:
        yield from work(rows)
        return
    _ = work.identity  # a bad library or model should not cost a cluster's start to find out
    with connected(ray):
        from veridic.bulk.cluster import spread

        yield from spread(work, rows)


def save(
    work: Work,
    rows: Iterable[Any],
    results: Path,
    ray: str | None = None,
    inputs: Iterable[Path] = (),
    track: Track = silently,
    announce: Callable[[str], None] = _LOG.warning,
) -> Counter[str]:
    """Write the results, which appear only once they are whole, and count their outcomes."""
    target, counts = _target(results, inputs), Counter[str]()
    rows = begun(rows)
    try:
        with journal_for(target) as journal:
            for line in _resumed(work, rows, journal, announce):
                counts[work.outcome(json.loads(line))] += 1
            for line in track(_fresh(work, rows, journal, ray), "Rows done in this run"):
                counts[work.outcome(json.loads(line))] += 1
            _finish(work, journal, target, results.suffix.lower() == _PARQUET)
    except OSError as error:
        raise VeridicError(
            f"Cannot write {results} ({error}). Check that its folder exists, has room and is yours to write to. "
            "Then run the same command: the rows that are done are kept."
        ) from error
    return counts


def _target(results: Path, inputs: Iterable[Path]) -> Path:
    target, extension = results.resolve(), results.suffix.lower()
    if extension not in (*JSON_LINES, _PARQUET):
        raise VeridicError(f"Cannot tell what format to write {results} in. End its name with .jsonl or .parquet.")
    if extension == _PARQUET and not find_spec("pyarrow"):
        raise VeridicError(needs_extra(f"Writing {results}", "parquet"))
    refuse_unwritable(results)
    for source in filter(os.path.exists, inputs):
        if any(place.exists() and place.samefile(source) for place in (target, *target.parents)):
            raise VeridicError(f"{results} is among what this run reads ({source}). Name a file outside it.")
    return target


def _resumed(work: Work, rows: Iterator[Any], journal: Journal, announce: Callable[[str], None]) -> Iterator[bytes]:
    done = 0
    for done, (input_mark, line) in enumerate(journal.replay(work.identity), 1):
        if mark(next(rows, None)) != input_mark:
            raise journal.refusal(f"row {done:,} of the input has changed since")
        yield line
    if done:
        announce(f"Going on from an earlier run, after row {done:,}.")


def _fresh(work: Work, rows: Iterator[Any], journal: Journal, ray: str | None) -> Iterator[bytes]:
    marks: deque[bytes] = deque()

    def marked() -> Iterator[Any]:
        for row in rows:
            marks.append(mark(row))
            yield row

    with closing(stream(work, marked(), ray)) as results:
        for result in results:
            line = f"{work.line(result)}\n".encode()
            journal.append(marks.popleft(), line)
            yield line


def _finish(work: Work, journal: Journal, target: Path, as_table: bool) -> None:
    journal.close()
    whole = journal.draft if as_table else journal.file
    if as_table:
        from veridic.bulk.table import write_table

        write_table(journal.file, work.shapes, whole)
    publish(whole, target)
    journal.file.unlink(missing_ok=True)
