"""Where commands write: results on standard output, and all else on standard error."""

import sys
import time
from collections.abc import Iterable, Iterator, Sized
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from rich.console import Console

from veridic.progress import Item
from veridic.reports.json_lines import json_line
from veridic.reports.terminal import plain

if TYPE_CHECKING:
    from rich.progress import Progress

out = Console(highlight=False)
err = Console(stderr=True, highlight=False, soft_wrap=True)

_BAR_AFTER_SECONDS = 0.5
_LINE_EVERY_SECONDS = 10


def emit(value: object) -> None:
    print(json_line(value), flush=True)


def say(message: object) -> None:
    out.print(plain(message), soft_wrap=True)


def note(message: object) -> None:
    err.print(plain(message))


def working(message: str) -> AbstractContextManager[object]:
    return err.status(message) if err.is_terminal else nullcontext()


def warn(message: object) -> None:
    err.print(plain(message, "yellow"))


def track(items: Iterable[Item], description: str) -> Iterator[Item]:
    """Show progress once the work proves long: a bar on a terminal, and a line now and then in a log."""
    total = len(items) if isinstance(items, Sized) else None
    bar: Progress | None = None
    due = time.monotonic() + (_BAR_AFTER_SECONDS if err.is_terminal else _LINE_EVERY_SECONDS)
    try:
        for done, item in enumerate(items):
            if bar:
                bar.update(bar.task_ids[0], completed=done)
            elif time.monotonic() > due and err.is_terminal:
                bar = _started_bar(description, total, done)
            elif time.monotonic() > due:
                note(f"{description}: {done:,}" + (f" of {total:,}" if total else ""))
                due = time.monotonic() + _LINE_EVERY_SECONDS
            yield item
    finally:
        if bar:
            bar.stop()


def _started_bar(description: str, total: int | None, done: int) -> "Progress":
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    bar = Progress(*columns, console=err, transient=True, redirect_stdout=sys.stdout.isatty())
    bar.add_task(plain(description).plain, total=total, completed=done)
    bar.start()
    return bar
