"""The rows that a run has finished, kept in a folder beside its output until all are there.

Each row has a seal: a hash of its input, and one of that with its own bytes. So a changed input is noticed whatever
it is read from, and a row that a crash left torn is done again.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from veridic.bulk.work import Identity, differences
from veridic.errors import VeridicError, refuse_newer
from veridic.library.folder import write_json
from veridic.reports.json_lines import json_line

FORMAT = 1
_STAMP, _ROWS, _SEALS, _LOCK, _DRAFT = _FILES = "veridic-run.json", "rows.jsonl", "seals", ".lock", ".draft"
_HALF = 8  # of a seal, in bytes


def _hash(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=_HALF).digest()


def mark(row: object) -> bytes:
    return _hash(json_line(row).encode())


def _seal(input_mark: bytes, line: bytes) -> bytes:
    return input_mark + _hash(input_mark + line)


class Journal:
    def __init__(self, folder: Path, rows: BinaryIO, seals: BinaryIO) -> None:
        self._folder, self._rows, self._seals = folder, rows, seals
        self.file, self.draft = folder / _ROWS, folder / _DRAFT

    def replay(self, identity: Identity) -> Iterator[tuple[bytes, bytes]]:
        """Yield each whole row's input mark and line. Once they are all read, more may be appended."""
        count = size = 0
        for line in self._rows:
            seal = self._seals.read(2 * _HALF)
            if seal != _seal(seal[:_HALF], line):
                break
            if not count and (changed := differences(self._identity(), identity)):
                raise self.refusal(f"these have changed since: {changed}")
            yield seal[:_HALF], line
            count, size = count + 1, size + len(line)
        for file, end in ((self._rows, size), (self._seals, 2 * _HALF * count)):
            file.truncate(file.seek(end))
        if not count:
            write_json(self._folder / _STAMP, {"format": FORMAT, "identity": identity})

    def append(self, input_mark: bytes, line: bytes) -> None:
        for file, data in ((self._rows, line), (self._seals, _seal(input_mark, line))):
            file.write(data)
            file.flush()

    def close(self) -> None:
        self._rows.close()
        self._seals.close()

    def refusal(self, cause: str) -> VeridicError:
        return VeridicError(
            f"{self._folder} holds a half-finished run, and {cause}. To finish it, run it as it was begun. "
            "To start again, delete that folder, or name another file with --results."
        )

    def _identity(self) -> Identity:
        if stamp := _read_stamp(self._folder):
            return stamp
        raise self.refusal("its record of how it was begun is missing or damaged")


def _read_stamp(folder: Path) -> Identity | None:
    try:
        stamp = json.loads((folder / _STAMP).read_bytes())
        refuse_newer(f"The half-finished run in {folder}", stamp["format"], FORMAT, VeridicError)
        return dict(stamp["identity"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None


@contextmanager
def journal_for(output: Path) -> Iterator[Journal]:
    """The folder is left behind only if it holds rows."""
    folder = output.with_name(f"{output.name}.partial")
    if folder.is_file() or any(file.name not in _FILES for file in folder.glob("[!.]*")):
        raise VeridicError(f"{folder} is in the way, and holds something other than a run. Move it, or name another.")
    folder.mkdir(exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK).acquire(timeout=0)
    except Timeout as error:
        raise VeridicError(f"Another run is writing {output}. Wait for it to end, or name another file.") from error
    with ExitStack() as stack:
        stack.callback(_remove_if_empty, folder)
        stack.enter_context(lock)
        _read_stamp(folder)  # a later release's files are not to be touched
        stack.callback(_clear_if_rowless, folder)
        rows, seals = (stack.enter_context((folder / name).open("a+b")) for name in (_ROWS, _SEALS))
        for file in (rows, seals):
            file.seek(0)
        yield Journal(folder, rows, seals)


def _clear_if_rowless(folder: Path) -> None:
    if not ((folder / _ROWS).exists() and (folder / _ROWS).stat().st_size):
        for name in (_ROWS, _SEALS, _DRAFT, _STAMP):
            (folder / name).unlink(missing_ok=True)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):  # another run has just begun there
        if {file.name for file in folder.iterdir()} <= {_LOCK}:
            (folder / _LOCK).unlink(missing_ok=True)
            folder.rmdir()
