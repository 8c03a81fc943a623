"""The documents that claims are checked against."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from datetime import date
from fnmatch import fnmatchcase
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import Self

from filelock import FileLock, Timeout

from veridic.errors import LibraryError
from veridic.library.folder import FORMAT, LOCK, default_folder, index_folder, stamp
from veridic.library.index import Index, Snapshot, StoredFile, Transaction
from veridic.library.intake import AddReport, take_in
from veridic.progress import Track, silently


@dataclass(frozen=True, slots=True)
class LibraryInfo:
    folder: Path | None
    format: int
    documents: int
    sentences: int
    files: tuple[StoredFile, ...]


def _matches(path: str, pattern: str) -> bool:
    """A plain pattern is any part of the path; one with wildcards is its end."""
    path, pattern = Path(path).as_posix().lower(), Path(pattern).as_posix().lower()
    return pattern in path or fnmatchcase(path, f"*/{pattern.lstrip('/')}")


class Library:
    """A library in a folder: by default, one in the user's data folder. Nothing is written until the first `add`."""

    def __init__(self, folder: str | PathLike[str] | None = None) -> None:
        self.folder: Path | None = Path(default_folder() if folder is None else folder).expanduser().resolve()
        self._index: Index | None = None
        self._writing = Lock()
        self._open()

    @classmethod
    def in_memory(cls) -> Self:
        """A library that is never written to disk."""
        library = cls.__new__(cls)
        library.folder, library._index, library._writing = None, Index(), Lock()
        return library

    def add(self, *sources: str | PathLike[str], track: Track = silently) -> AddReport:
        """Add files and folders in one atomic commit. A file that cannot be read is reported, and the rest go in."""
        paths = [Path(source).expanduser() for source in sources]
        with self._change() as (stored, transaction):
            return take_in(paths, stored, transaction, track, self.folder)

    def remove(self, *sources: str | PathLike[str]) -> list[str]:
        """Remove files, or all that came from folders, whether or not they still exist. Returns their paths."""
        self._existing()
        with self._change() as (stored, transaction):
            removed: dict[str, StoredFile] = {}
            for source in sources:
                target = Path(source).expanduser().resolve()
                if not (found := {path: file for path, file in stored.items() if Path(path).is_relative_to(target)}):
                    raise LibraryError(
                        f"{target} is not in the library, so nothing was removed. "
                        "`veridic library info --files` lists what is."
                    )
                removed |= found
            for file in removed.values():
                transaction.delete(file)
        return list(removed)

    def info(self) -> LibraryInfo:
        with self._explained():
            files = tuple(self._existing().snapshot().files().values())
        documents, sentences = sum(file.documents for file in files), sum(file.sentences for file in files)
        return LibraryInfo(self.folder, FORMAT, documents, sentences, files)

    def snapshot(self, source: str | None = None, as_of: date | None = None) -> Snapshot:
        """What the library holds now, to search. An empty library is an error: it would make every claim unknown."""
        with self._explained():
            snapshot = self._existing().snapshot()
        if not snapshot.size:
            raise LibraryError(f"{self._name} is empty. Add documents with `veridic add`, or name some with --against.")
        if source is None:
            return snapshot.narrowed(None, as_of)
        files = [file for path, file in snapshot.files().items() if _matches(path, source)]
        if not files:
            raise LibraryError(f"No file in the library matches {source}. `veridic library info --files` lists them.")
        return snapshot.narrowed(files, as_of)

    @property
    def _name(self) -> str:
        return f"The library in {self.folder}" if self.folder else "The library"

    def _open(self) -> Index | None:
        if self._index is None and self.folder:
            with self._explained():
                if (folder := index_folder(self.folder)) and Index.exists(folder):
                    self._index = Index(folder)
        return self._index

    def _existing(self) -> Index:
        if index := self._open():
            return index
        raise LibraryError(
            f"There is no library in {self.folder}. Make one with `veridic add FILES`, name another with --library, "
            "or check against documents as they are with --against."
        )

    @contextmanager
    def _change(self) -> Iterator[tuple[dict[str, StoredFile], Transaction]]:
        with self._writing, self._explained():
            if self.folder:
                self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / LOCK, timeout=0) if self.folder else nullcontext():
                self._index = index = self._index or Index(stamp(self.folder) if self.folder else None)
                with index.transaction() as transaction:
                    yield index.snapshot().files(), transaction

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Timeout as error:
            raise LibraryError(f"{self._name} is being changed by another process. Try again when it ends.") from error
        except (OSError, ValueError) as error:  # tantivy raises ValueError for every fault
            raise LibraryError(
                f"{self._name} cannot be used ({error}). Check its permissions and the free space; "
                "if it is damaged, add the files to a new one."
            ) from error
