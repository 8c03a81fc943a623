"""The tantivy index: passages to search, and a record of each file, changed together in one commit."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

import tantivy

from veridic.library.checksums import META, verify
from veridic.library.register import StoredFile
from veridic.library.schema import ANALYSER, SCHEMA, terms
from veridic.library.searcher import Searcher
from veridic.library.snapshot import Hit, Snapshot
from veridic.progress import Track

if TYPE_CHECKING:
    from veridic.library.transaction import Entries, Transaction

__all__ = ["Hit", "Index", "Snapshot", "StoredFile", "terms"]

_WRITER_BYTES = 192_000_000
_VERIFIED_ON_OPENING = 8_000_000  # bytes: all of a small index, and no more of a large one


class Index:
    def __init__(self, folder: Path | None = None) -> None:
        """With no folder, the index lives in memory."""
        if folder and self.exists(folder):
            verify(folder, _VERIFIED_ON_OPENING)
        self._folder, self._loading = folder, Lock()
        self._index = tantivy.Index(SCHEMA, None if folder is None else str(folder))
        self._index.register_tokenizer("english", ANALYSER)
        self._index.config_reader("manual")
        self._latest: tuple[bytes, Snapshot] | None = None

    @classmethod
    def of(cls, documents: "Entries") -> Snapshot:
        """Documents that are already in memory, ready to search."""
        index = cls()
        with index.transaction() as transaction:
            transaction.store("", "", documents)
        return index.snapshot()

    @staticmethod
    def exists(folder: Path) -> bool:
        """One that has lost its list of segments still exists: a new index there would delete them."""
        return (folder / META).exists() or any(folder.glob("*.store"))

    def verify(self, track: Track) -> int:
        return verify(self._folder, track=track) if self._folder else 0

    def snapshot(self) -> Snapshot:
        """The same one, with all that it has cached, until there is a new commit."""
        with self._loading:
            commit = (self._folder / META).read_bytes() if self._folder else b""
            if not self._latest or self._latest[0] != commit:
                self._index.reload()
                self._latest = commit, Snapshot(Searcher(self._index.searcher(), self._folder))
            return self._latest[1]

    @contextmanager
    def transaction(self, before_saving: Callable[[], object] | None = None) -> "Iterator[Transaction]":
        from veridic.library.transaction import Transaction

        # One indexing thread keeps up with the readers, and keeps the order of equal scores the same in every run.
        writer = self._index.writer(_WRITER_BYTES, num_threads=1)
        try:
            transaction = Transaction(writer, self.snapshot().register.unfinished, before_saving)
            yield transaction
            transaction.commit()
        except BaseException:
            writer.rollback()
            with suppress(ValueError):  # it gives a full disk its room back, but must not hide the first fault
                writer.garbage_collect_files()
            raise
        finally:
            with self._loading:
                self._latest = None
            writer.wait_merging_threads()
