"""Reports as files, in the format that a name asks for."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from veridic.errors import VeridicError
from veridic.records import Report
from veridic.reports.claim_review import as_claim_reviews
from veridic.reports.destination import publish, refuse_unwritable
from veridic.reports.html import as_html
from veridic.reports.json_lines import json_line
from veridic.reports.markdown import as_markdown
from veridic.reports.spreadsheet import as_csv

_JSON_VERSION = 1


@dataclass(frozen=True, slots=True)
class Format:
    media_type: str
    render: Callable[[Sequence[Report]], str]


def _as_json(reports: Sequence[Report]) -> str:
    return json_line({"format": _JSON_VERSION, "reports": list(reports)}) + "\n"


FORMATS = {
    "html": Format("text/html; charset=utf-8", as_html),
    "md": Format("text/markdown; charset=utf-8", as_markdown),
    "csv": Format("text/csv; charset=utf-8", as_csv),
    "json": Format("application/json", _as_json),
    "jsonld": Format("application/ld+json", as_claim_reviews),
}


def export(reports: Sequence[Report], name: str) -> bytes:
    """The bytes of a file in the format of that name, which is its extension without the dot."""
    if name not in FORMATS:
        raise VeridicError(f"There is no report format {name!r}. Choose from {', '.join(FORMATS)}.")
    return FORMATS[name].render(reports).encode()


def writer_for(path: str | os.PathLike[str], inputs: Iterable[Path] = ()) -> Callable[[Sequence[Report]], None]:
    """Refuses now, not after a long check, a file that cannot be written or that is one of the run's `inputs`."""
    file = Path(path)
    name = file.suffix.lower().removeprefix(".")
    if name not in FORMATS:
        endings = ", ".join(f".{known}" for known in FORMATS)
        raise VeridicError(f"Cannot tell what format to write {file} in. End its name with one of {endings}.")
    with _draft_of(file) as (_, target):
        refuse_unwritable(file)
        if target.exists() and any(source.exists() and source.samefile(target) for source in inputs):
            raise VeridicError(f"The report would overwrite {file}, which this run reads. Name another file.")

    def write(reports: Sequence[Report]) -> None:
        content = export(reports, name)
        with _draft_of(file) as (draft, target):
            draft.write_bytes(content)
            publish(draft, target)

    return write


@contextmanager
def _draft_of(file: Path) -> Iterator[tuple[Path, Path]]:
    """A scratch path on the same disk as the file, and the file itself behind any link."""
    try:
        target = file.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".veridic-") as scratch:
            yield Path(scratch, "draft"), target
    except OSError as error:
        raise VeridicError(
            f"Cannot write {file}: {error.strerror}. Name a file in a folder that exists, has room and is yours to "
            "write to, and close it in any other program."
        ) from error
