"""The index's record of each file: those that it holds, and those that an interrupted `add` had begun."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import tantivy

from veridic.library.schema import entry, exactly
from veridic.library.searcher import Searcher

OPENINGS = ":openings"  # ends the digest of a wiki whose pages were read only to their first heading
_FILE, _UNFINISHED = "file", "unfinished"
IS_FILE = ("kind", _FILE)
_KEYED = "keyed"  # a file's record that can be looked up; the first release's can only be listed


@dataclass(frozen=True, slots=True)
class StoredFile:
    path: str
    digest: str
    reading: str  # marks the passages of this one reading of the file
    documents: int
    sentences: int
    facts: int = 0
    names: int = 0
    role: str = "text"  # or "facts" or "names": how it was read
    keep: int | None = None  # the most entities that were taken from it

    @property
    def openings(self) -> bool:
        return self.digest.endswith(OPENINGS)


@dataclass(frozen=True, slots=True)
class Unfinished:
    """A file whose passages are saved, but hidden from every search until an `add` of it ends."""

    file: StoredFile  # so far
    passed: int | None  # how many of its entries; None for all
    release: str  # that counted them


def place_key(path: Path) -> str:
    """Finds the file at a path, or all those under it."""
    return "at " + hashlib.blake2b(os.fsencode(os.path.normcase(path)), digest_size=12).hexdigest()


def content_key(digest: str) -> str:
    return "of " + digest.removesuffix(OPENINGS)


def _keys(file: StoredFile) -> list[str]:
    path = Path(file.path)
    return [content_key(file.digest), *map(place_key, (path, *path.parents))]


def by_key(files: Iterable[StoredFile]) -> defaultdict[str, list[StoredFile]]:
    found = defaultdict(list)
    for file in files:
        for key in _keys(file):
            found[key].append(file)
    return found


def unfinished_key(reading: str) -> str:
    return f"{_UNFINISHED} {reading}"


def file_entry(file: StoredFile) -> tantivy.Document:
    record = file.path, file.digest, file.reading, file.documents, file.sentences
    return entry(record, file.reading, (("kind", key) for key in (_FILE, _KEYED, *_keys(file))))


def unfinished_entry(unfinished: Unfinished) -> tantivy.Document:
    reading = unfinished.file.reading
    return entry(astuple(unfinished), reading, [("kind", _UNFINISHED), ("kind", unfinished_key(reading))])


class Register:
    def __init__(self, searcher: Searcher) -> None:
        self._searcher = searcher
        begun = (Unfinished(StoredFile(*file), *rest) for file, *rest in self._records(_UNFINISHED))
        self.unfinished = {each.file.path: each for each in sorted(begun, key=lambda each: each.file.path)}

    @cached_property
    def is_empty(self) -> bool:
        return not self._searcher.best(exactly(*IS_FILE), 1)

    def files(self) -> list[StoredFile]:
        return sorted((StoredFile(*record) for record in self._records(_FILE)), key=lambda file: file.path)

    def find(self, key: str) -> list[StoredFile]:
        """Takes no longer among more files."""
        return [*self._unkeyed.get(key, ()), *(StoredFile(*record) for record in self._records(key))]

    def unfinished_under(self, path: Path) -> list[StoredFile]:
        return [each.file for name, each in self.unfinished.items() if Path(name).is_relative_to(path)]

    @cached_property
    def _unkeyed(self) -> dict[str, list[StoredFile]]:
        count = self._searcher.frequency(*IS_FILE) - self._searcher.frequency("kind", _KEYED)
        query = exactly(*IS_FILE).and_must_not_match(exactly("kind", _KEYED))
        return by_key(StoredFile(*record) for record in self._searcher.records(query, count))

    def _records(self, kind: str) -> list[Any]:
        return self._searcher.records(exactly("kind", kind), self._searcher.frequency("kind", kind))
