"""One change to a library: its text, its facts and their models."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from veridic.errors import LibraryError, SourceError
from veridic.library.folder import FACTS_FORMAT, FORMAT, LOCK, stamp
from veridic.library.index import Index
from veridic.library.register import StoredFile, by_key, content_key, place_key
from veridic.library.shelf import Holdings, Shelf
from veridic.library.snapshot import Snapshot
from veridic.library.transaction import Transaction
from veridic.sources.facts import Role
from veridic.sources.statements import Name, Statement

if TYPE_CHECKING:
    from veridic.library.fact_draft import FactDraft


class Change:
    def __init__(self, index: Snapshot, text: Transaction, shelf: Shelf) -> None:
        self.text, self._shelf = text, shelf
        self.before = self._holdings = shelf.holdings(index)
        self._register, self._fact_files = index.register, by_key(self.before.files)
        self._deleted: set[StoredFile] = set()
        self._files = dict(enumerate(self.before.files))
        self._next = len(self._files)

    def under(self, path: Path) -> list[StoredFile]:
        """The files that were held at or under a path, and that this change has not deleted."""
        return self._held(place_key(path))

    def with_digest(self, digest: str) -> list[StoredFile]:
        return self._held(content_key(digest))

    def abandon_under(self, path: Path) -> list[str]:
        """Drop what an interrupted `add` saved from there, unless this change has taken it up. Returns the paths."""
        paths = [file.path for file in self._register.unfinished_under(path)]
        for each in paths:
            self.text.abandon(each)
        return paths

    def remove(self, places: Iterable[Path]) -> list[str]:
        """Delete all that came from there, finished or not. Returns the paths."""
        found: list[StoredFile] = []
        abandoned: list[str] = []
        for place in places:
            held, begun = self.under(place), self.abandon_under(place)
            if not (held or begun):
                raise LibraryError(
                    f"{place} is not in the library, so nothing was removed. "
                    "`veridic library info --files` lists what is."
                )
            found += held
            abandoned += begun
        for file in dict.fromkeys(found):
            self.delete(file)
        return list(dict.fromkeys([*(file.path for file in found), *abandoned]))

    def _held(self, key: str) -> list[StoredFile]:
        files = {*self._register.find(key), *self._fact_files.get(key, ())} - self._deleted
        return sorted(files, key=lambda file: file.path)

    @cached_property
    def _draft(self) -> "FactDraft":
        from veridic.library.fact_draft import FactDraft  # text alone needs no numpy

        old = self._shelf.facts(self.before)
        return FactDraft({} if old is None else old.arrays)

    def store_facts(
        self, path: Path, digest: str, role: Role, keep: int | None, read: Callable[[], Iterable[Statement]]
    ) -> None:
        """Store a file's facts and names: all of them or, if reading fails part of the way, none."""
        from veridic.library.fact_draft import best_connected

        number, self._next = self._next, self._next + 1
        kept = best_connected(read(), keep) if keep else None
        statements = read() if role == Role.FACTS else (each for each in read() if isinstance(each, Name))
        facts, names = self._draft.add(statements, number, kept)
        if not facts + names:
            remedy = "Raise --keep." if keep else "Check that it is the right file, or leave it out."
            raise SourceError(f"{path} has no {role} to store. {remedy}")
        self._files[number] = StoredFile(str(path), digest, "", 0, 0, facts, names, role.value, keep)

    def store_model(self, name: str, write: Callable[[Path], None]) -> None:
        self._holdings = self._shelf.with_model(self._holdings, name, write)

    def delete(self, file: StoredFile) -> None:
        self._deleted.add(file)
        if file.role == Role.TEXT:
            self.text.delete(file)
        else:
            self._files = {number: other for number, other in self._files.items() if other is not file}

    def finish(self) -> Holdings:
        """Write the new facts, which count only once the catalogue names them."""
        files = tuple(self._files.values())
        if files == self.before.files:
            return self._holdings
        if not files:
            return Holdings()
        return self._shelf.with_facts(self._holdings, self._draft.finish(list(self._files)), files)


def locked(folder: Path | None) -> AbstractContextManager[object]:
    if not folder:
        return nullcontext()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        return FileLock(folder / LOCK).acquire(timeout=0)
    except Timeout as error:
        raise LibraryError(
            f"The library in {folder} is being changed by another process. Try again when it ends."
        ) from error


@contextmanager
def changing(index: Index, shelf: Shelf, folder: Path | None) -> Iterator[Change]:
    """It takes effect in one commit, unless the block fails."""
    with index.transaction(partial(stamp, folder, FORMAT) if folder else None) as text:
        change = Change(index.snapshot(), text, shelf)
        shelf.settle(change.before)
        yield change
        after = change.finish()
        if folder and (after != change.before or text.has_reviews):
            stamp(folder, FACTS_FORMAT)
        if after != change.before:
            shelf.record(after, change.before, text.witness)
    shelf.settle(after, change.before)
