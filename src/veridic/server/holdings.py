"""A library's files by name, and the uploads among them.

An upload is kept in the library's own folder, as `.uploads/KEY/FILE`. KEY is a hash of its name, so that any name is
safe and no two collide; `KEY.json` has the name itself.
"""

import asyncio
import hashlib
import json
import shutil
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from veridic.errors import LibraryError, SourceError, VeridicError, refuse_newer
from veridic.library.folder import UPLOADS, index_folder, write_json
from veridic.library.index import Index, StoredFile
from veridic.library.library import Library
from veridic.progress import Item
from veridic.server.received import known_as

_FORMAT = 1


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


def stored_files(library: Library) -> tuple[StoredFile, ...]:
    """A library that has not been made yet holds none."""
    if library.folder and not ((folder := index_folder(library.folder)) and Index.exists(folder)):
        return ()
    return library.info().files


def _key(name: str) -> str:
    return hashlib.sha256(unicodedata.normalize("NFC", name).encode(errors="replace")).hexdigest()[:32]


def _key_of(file: StoredFile) -> str | None:
    """Told by the path's end, which stays the same when the library's folder is moved."""
    folder = Path(file.path).parent
    return folder.name if folder.parent.name == UPLOADS else None


class Holdings:
    def __init__(self, library: Library, scratch: Path, after_change: Callable[[Library], None]) -> None:
        """`scratch` takes the uploads of a library that has no folder."""
        self._library, self._after_change = library, after_change
        self._folder = (library.folder or scratch.resolve()) / UPLOADS
        self._writer = ThreadPoolExecutor(1)  # changes wait their turn without holding threads that checks need
        self.progress = Progress()

    def contents(self) -> Contents:
        files = sorted(map(self._held, stored_files(self._library)), key=lambda file: (not file.uploaded, file.name))
        totals = {kind: sum(getattr(file, kind) for file in files) for kind in ("documents", "sentences", "facts")}
        return Contents(temporary=not self._library.folder, files=tuple(files), **totals)

    async def put(self, name: str, upload: Path) -> Changed:
        """If the upload cannot be read, the version that was there stays."""
        return await asyncio.wrap_future(self._writer.submit(self._put, name, upload))

    async def remove(self, name: str) -> Changed:
        """Only an upload's file is deleted. The name is looked up among those held, and never on the disk."""
        return await asyncio.wrap_future(self._writer.submit(self._remove, name))

    def _put(self, name: str, upload: Path) -> Changed:
        key = _key(name)
        earlier = [file for file in stored_files(self._library) if _key_of(file) == key]
        target = self._folder / key / (Path(earlier[0].path).name if earlier else upload.name)
        try:
            is_same = self._store(name, upload, target)
        except OSError as error:
            raise LibraryError(
                f"{name} cannot be kept in {self._folder} ({error.strerror}). Check its permissions and free space."
            ) from error
        finally:
            self.progress = Progress()
        stale = {file.path for file in stored_files(self._library) if _key_of(file) == key} - {str(target)}
        if stale:
            self._library.remove(*stale)
        self._after_change(self._library)
        return Changed(name, "unchanged" if is_same else "updated" if earlier else "added")

    def _remove(self, name: str) -> Changed:
        key = _key(name)
        files = stored_files(self._library)
        uploads = [file.path for file in files if _key_of(file) == key]
        if not (paths := uploads or [file.path for file in files if file.path == name]):
            raise NotHeldError(f"The library has no file called {name}. Give a name as the library lists it.")
        self._library.remove(*paths)
        if uploads:
            self._forget(self._folder / key)
        self._after_change(self._library)
        return Changed(name, "removed")

    def _store(self, name: str, upload: Path, target: Path) -> bool:
        previous = target.parent.with_suffix(".previous")
        target.parent.mkdir(parents=True, exist_ok=True)
        if had_one := target.exists():
            target.replace(previous)
        try:
            write_json(target.parent.with_suffix(".json"), {"format": _FORMAT, "name": name})
            shutil.move(upload, target)
            report = self._library.add(target, track=lambda items, description: self._counted(items, name))
            with known_as(target, name):
                if report.failed:
                    raise SourceError(*report.failed.values())
        except BaseException:
            if had_one:
                previous.replace(target)
            else:
                self._forget(target.parent)
            raise
        previous.unlink(missing_ok=True)
        return bool(report.unchanged)

    def _counted(self, items: Iterable[Item], name: str) -> Iterator[Item]:
        for done, item in enumerate(items):
            self.progress = Progress(name, done)
            yield item

    def _forget(self, folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        folder.with_suffix(".json").unlink(missing_ok=True)

    def _held(self, file: StoredFile) -> Held:
        key = _key_of(file)
        label = self._folder / f"{key}.json"
        stated = json.loads(label.read_bytes()) if key and label.exists() else {}
        refuse_newer(f"The upload in {label}", stated.get("format", 0), _FORMAT, LibraryError)
        name = stated.get("name")
        return Held(name or file.path, bool(name), file.documents, file.sentences, file.facts)
