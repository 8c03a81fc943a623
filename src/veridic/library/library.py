"""The documents and facts that claims are checked against."""

import logging
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Self

from veridic.errors import LibraryError
from veridic.library.folder import FORMAT, default_folder, index_folder, stamp, stated_format
from veridic.library.index import Index, Snapshot, StoredFile
from veridic.library.narrowing import Narrowing
from veridic.library.register import place_key
from veridic.library.searcher import is_panic
from veridic.library.shelf import Holdings, Shelf
from veridic.progress import Track, silently

# A check waits for none of what reads files, downloads or writes: each method imports its own.
if TYPE_CHECKING:
    from veridic.library.change import Change
    from veridic.library.dumps import Dump
    from veridic.library.facts import Facts
    from veridic.library.intake import AddReport

Source = str | PathLike[str]
_LOG = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class LibraryInfo:
    folder: Path | None
    format: int
    documents: int
    sentences: int
    files: tuple[StoredFile, ...]
    facts: int
    names: int
    unfinished: tuple[StoredFile, ...] = ()  # what an `add` has saved that is under way, or was interrupted


def _paths(sources: Source | Iterable[Source]) -> list[Path]:
    return [Path(source).expanduser() for source in ([sources] if isinstance(sources, str | PathLike) else sources)]


class Library:
    """A library in a folder: by default, one in the user's data folder. Nothing is written until the first `add`."""

    def __init__(self, folder: str | PathLike[str] | None = None) -> None:
        self.folder: Path | None = Path(default_folder() if folder is None else folder).expanduser().resolve()
        self._index: Index | None = None
        self._prepare()
        self._open()

    @classmethod
    def in_memory(cls) -> Self:
        """A library that is never written to disk."""
        library = cls.__new__(cls)
        library.folder, library._index = None, Index()
        library._prepare()
        return library

    def _prepare(self) -> None:
        self._writing, self._shelf = Lock(), Shelf(self.folder)
        self._narrowing: Narrowing | None = None

    def add(
        self,
        *sources: Source,
        facts: Source | Iterable[Source] = (),
        names: Source | Iterable[Source] = (),
        keep: int | None = None,
        openings: bool | None = None,
        track: Track = silently,
        announce: Callable[[str], None] = _LOG.warning,
    ) -> "AddReport":
        """Add files and folders in one atomic commit. A file that cannot be read is reported, and the rest go in.

        `facts` are tables of triples, and `names` are tables that name their ids. `keep` takes only so many entities
        from each file of facts: the best connected.

        A source such as "wikipedia:en" is downloaded, once `announce` has been told its size. `openings` reads a
        wiki's pages only to their first heading.

        A long `add` saves as it goes, unseen by any check. If it is interrupted, the same call goes on from there.
        """
        from veridic.library.intake import Order, take_in
        from veridic.remote.manifest import is_download

        if keep is not None and keep < 1:
            raise LibraryError(f"Cannot keep {keep} entities. Give a number from 1 up.")
        dumps = [self._dump(name, openings) for name in dict.fromkeys(map(str, filter(is_download, sources)))]
        downloaded = {path: dump.openings for dump in dumps for path in dump.fetch(track, announce)}
        paths = _paths(source for source in sources if not is_download(source))
        order = Order(paths, _paths(facts), _paths(names), keep, openings, downloaded)
        with self._change() as change:
            report = take_in(order, change, track, self.folder)
            for dump in dumps:
                dump.settle(change, report)
            report.unfinished.extend(change.text.unfinished)
        return report

    def _dump(self, name: str, openings: bool | None) -> "Dump":
        from veridic.library.dumps import Dump

        with self._explained():
            register = index.snapshot().register if (index := self._open()) else None
        return Dump(name, openings, register)

    def store_models(self, writers: Mapping[str, Callable[[Path], None]]) -> None:
        """Keep models of the facts, by name, in one commit. Each writer fills an empty folder."""
        self._existing()
        with self._change() as change:
            for name, write in writers.items():
                change.store_model(name, write)

    def remove(self, *sources: Source, announce: Callable[[str], None] = _LOG.warning) -> list[str]:
        """Remove files, or all that came from folders, whether or not they still exist. Returns their paths.

        The files themselves stay, except for the library's own copy of an upload. `announce` is told if their text
        cannot be erased from the index's files.
        """
        from veridic.library.change import changing
        from veridic.library.erasing import erase_deleted
        from veridic.library.uploads import Uploads, key_in
        from veridic.remote.manifest import folder_of, is_download

        self._existing()
        places = [folder_of(str(each)) if is_download(each) else Path(each).expanduser().resolve() for each in sources]
        with self._locked() as index:
            with changing(index, self._shelf, self.folder) as change:
                removed = change.remove(places)
            if self.folder and (keys := set(filter(None, map(key_in, removed)))):
                for key in keys.difference(key_in(file.path) for file in self.files()):
                    Uploads(self.folder).discard(key)
            if self.folder and not erase_deleted(index, stamp(self.folder)):
                announce(
                    f"No check finds removed or replaced text, but some is still on disk in {self.folder}, "
                    "beside a wiki or too much else to store again. To be rid of it, add the files to a new library."
                )
        return removed

    def files(self, under: Path | None = None) -> list[StoredFile]:
        """All that it holds, or those at or under a full path. A library that has not been made yet holds none."""
        if not (index := self._open()):
            return []
        with self._explained():
            snapshot = index.snapshot()
            text = snapshot.register.find(place_key(under)) if under else snapshot.register.files()
            facts = [f for f in self._shelf.holdings(snapshot).files if not under or Path(f.path).is_relative_to(under)]
        return sorted([*text, *facts], key=lambda file: file.path)

    def info(self) -> LibraryInfo:
        with self._explained():
            begun = self._existing().snapshot().register.unfinished.values()
        files = self.files()
        kinds = "documents", "sentences", "facts", "names"
        totals = {kind: sum(getattr(file, kind) for file in files) for kind in kinds}
        unfinished = tuple(each.file for each in begun)
        version = stated_format(self.folder) if self.folder else FORMAT
        return LibraryInfo(self.folder, version, files=(*files,), unfinished=unfinished, **totals)

    @property
    def has_facts(self) -> bool:
        with self._explained():
            return any(file.facts for file in self._shelf.holdings(self._existing().snapshot()).files)

    def verify(self, track: Track = silently) -> int:
        """Check all of the text's index against its checksums, and open the facts. Returns the index's bytes."""
        self._read()
        with self._explained():
            return self._existing().verify(track)

    def snapshot(self, source: str | None = None, as_of: date | None = None) -> Snapshot:
        """What the library holds now, to search. An empty library is an error: it would make every claim unknown."""
        snapshot, holdings, facts = self._read()
        if snapshot.register.is_empty and not facts:
            if snapshot.register.unfinished:
                raise LibraryError(
                    f"{self._name} is empty until its first `veridic add` ends. "
                    "If that was interrupted, run it again: it goes on from where it stopped."
                )
            raise LibraryError(f"{self._name} is empty. Add documents with `veridic add`, or name some with --against.")
        narrowing = self._narrowing
        if not narrowing or narrowing.state != (snapshot, holdings):
            self._narrowing = narrowing = Narrowing(snapshot, holdings, facts, self._shelf.models(holdings))
        return narrowing.to(source, as_of)

    def _read(self) -> "tuple[Snapshot, Holdings, Facts | None]":
        with self._explained():
            while True:
                index = self._existing().snapshot()
                holdings = self._shelf.holdings(index)
                try:
                    return index, holdings, self._shelf.facts(holdings)
                except (OSError, ValueError):
                    if self._shelf.holdings(self._existing().snapshot()) == holdings:  # else a writer just swept them
                        raise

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
    def _locked(self) -> Iterator[Index]:
        from veridic.library.change import locked

        with self._writing, self._explained("changed"), locked(self.folder):
            self._narrowing = None  # Windows cannot delete the files that it has mapped
            self._index = self._index or Index(stamp(self.folder) if self.folder else None)
            yield self._index

    @contextmanager
    def _change(self) -> "Iterator[Change]":
        from veridic.library.change import changing

        with self._locked() as index, changing(index, self._shelf, self.folder) as change:
            yield change

    @contextmanager
    def _explained(self, verb: str = "used") -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            if not (isinstance(error, OSError | ValueError) or is_panic(error)):  # tantivy's faults are ValueErrors
                raise
            from rich.filesize import decimal

            free = f" ({decimal(shutil.disk_usage(self.folder).free)})" if self.folder and self.folder.exists() else ""
            raise LibraryError(
                f"{self._name} cannot be {verb} ({error}). Check its permissions and the free space{free}; "
                "if it is damaged, add the files to a new one."
            ) from error
