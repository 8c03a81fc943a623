"""A library's files by name, and the uploads among them."""

import asyncio
import shutil
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from veridic.errors import LibraryError, SourceError, VeridicError
from veridic.library.index import StoredFile
from veridic.library.library import Library
from veridic.library.uploads import Uploads, key_for, key_in
from veridic.progress import Item
from veridic.server.received import known_as


class NotHeldError(VeridicError):
    """No file has the name."""


@dataclass(frozen=True, slots=True)
class Held:
    name: str  # an upload's own, or else the path that `veridic add` read
    uploaded: bool
    documents: int
    sentences: int
    facts: int


@dataclass(frozen=True, slots=True)
class Contents:
    temporary: bool  # whether it ends with the server
    documents: int
    sentences: int
    facts: int
    files: tuple[Held, ...]


@dataclass(frozen=True, slots=True)
class Changed:
    name: str
    status: Literal["added", "updated", "unchanged", "removed"]


@dataclass(frozen=True, slots=True)
class Progress:
    name: str | None = None  # of the upload that is being read
    read: int = 0  # documents or facts, so far


class Holdings:
    def __init__(self, library: Library, scratch: Path, after_change: Callable[[Library], None]) -> None:
        """`scratch` takes the uploads of a library that has no folder."""
        self._library, self._after_change = library, after_change
        self._uploads = Uploads(library.folder or scratch.resolve())
        self._writer = ThreadPoolExecutor(1)  # changes wait their turn without holding threads that checks need
        self.progress = Progress()

    def contents(self) -> Contents:
        files = sorted(map(self._held, self._library.files()), key=lambda file: (not file.uploaded, file.name))
        totals = {kind: sum(getattr(file, kind) for file in files) for kind in ("documents", "sentences", "facts")}
        return Contents(temporary=not self._library.folder, files=tuple(files), **totals)

    async def put(self, name: str, upload: Path) -> Changed:
        """If the upload cannot be read, the version that was there stays."""
        return await asyncio.wrap_future(self._writer.submit(self._put, name, upload))

    async def remove(self, name: str) -> Changed:
        """Only an upload's file is deleted. The name is looked up among those held, and never on the disk."""
        return await asyncio.wrap_future(self._writer.submit(self._remove, name))

    def _put(self, name: str, upload: Path) -> Changed:
        key = key_for(name)
        earlier = self._uploaded(key)
        target = self._uploads.folder / key / (Path(earlier[0]).name if earlier else upload.name)
        try:
            is_same = self._store(name, upload, target)
        except OSError as error:
            raise LibraryError(
                f"{name} cannot be kept in {self._uploads.folder} ({error.strerror}). "
                "Check its permissions and free space."
            ) from error
        finally:
            self.progress = Progress()
        if stale := [path for path in earlier if path != str(target) and self._library.files(Path(path))]:
            self._library.remove(*stale)
        self._after_change(self._library)
        return Changed(name, "unchanged" if is_same else "updated" if earlier else "added")

    def _remove(self, name: str) -> Changed:
        key = key_for(name)
        if not (paths := self._uploaded(key) or [file.path for file in self._library.files() if file.path == name]):
            raise NotHeldError(f"The library has no file called {name}. Give a name as the library lists it.")
        self._library.remove(*paths)
        if not self._library.folder:  # one that has a folder deletes its own copy
            self._uploads.discard(key)
        self._after_change(self._library)
        return Changed(name, "removed")

    def _uploaded(self, key: str) -> list[str]:
        """Every file is listed only if the library has been moved since, and knows the upload by its old path."""
        files = self._library.files(place := self._uploads.folder / key)
        if not files and place.exists():
            files = self._library.files()
        return [file.path for file in files if key_in(file.path) == key]

    def _store(self, name: str, upload: Path, target: Path) -> bool:
        previous = target.parent.with_suffix(".previous")
        target.parent.mkdir(parents=True, exist_ok=True)
        if had_one := target.exists():
            target.replace(previous)
        try:
            self._uploads.label(name)
            shutil.move(upload, target)
            report = self._library.add(target, track=lambda items, description: self._counted(items, name))
            with known_as(target, name):
                if report.failed:
                    raise SourceError(*report.failed.values())
        except BaseException:
            if had_one:
                previous.replace(target)
            else:
                self._uploads.discard(key_for(name))
            raise
        previous.unlink(missing_ok=True)
        return bool(report.unchanged)

    def _counted(self, items: Iterable[Item], name: str) -> Iterator[Item]:
        for done, item in enumerate(items):
            self.progress = Progress(name, done)
            yield item

    def _held(self, file: StoredFile) -> Held:
        name = self._uploads.name_of(file.path)
        return Held(name or file.path, bool(name), file.documents, file.sentences, file.facts)
