"""Where commands write: results on standard output, and all else on standard error."""

import sys
import time
from collections.abc import Iterable, Iterator, Sized

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from veridic.progress import Item
from veridic.reports.json_lines import json_line
from veridic.reports.terminal import plain

out = Console(highlight=False)
err = Console(stderr=True, highlight=False, soft_wrap=True)

_BAR_AFTER_SECONDS = 0.5
_LINE_EVERY_SECONDS = 10


def emit(value: object) -> None:
    print(json_line(value), flush=True)


def warn(message: object) -> None:
    err.print(plain(message, "yellow"))


def track(items: Iterable[Item], description: str) -> Iterator[Item]:
    """Show progress once the work proves long: a bar on a terminal, and a line now and then in a log."""
    total = len(items) if isinstance(items, Sized) else None
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    bar: Progress | None = None
    due = time.monotonic() + (_BAR_AFTER_SECONDS if err.is_terminal else _LINE_EVERY_SECONDS)
    try:
        for done, item in enumerate(items):
            if bar:
                bar.update(bar.task_ids[0], completed=done)
            elif time.monotonic() > due and err.is_terminal:
                bar = Progress(*columns, console=err, transient=True, redirect_stdout=sys.stdout.isatty())
                bar.add_task(plain(description).plain, total=total, completed=done)
                bar.start()
            elif time.monotonic() > due:
                err.print(plain(f"{description}: {done:,}" + (f" of {total:,}" if total else "")))
                due = time.monotonic() + _LINE_EVERY_SECONDS
            yield item
    finally:
        if bar:
            bar.stop()
