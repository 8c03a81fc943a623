"""Where a library keeps its facts and their models, and how they change in the same commit as its text.

They are not in the text's index, because each entry there would shift BM25's statistics. A catalogue names their
folders, which never change. While a change to both is under way, the catalogue holds both states and a witness: a text
file that the change adds or removes. The index's commit then decides which state counts.
"""

import json
import os
import shutil
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from veridic.library.folder import write_json
from veridic.library.index import Snapshot, StoredFile

if TYPE_CHECKING:  # a library without facts needs no numpy
    from veridic.library.arrays import Arrays
    from veridic.library.facts import Facts

_SHELF, _CATALOGUE = "graph", "catalogue.json"


@dataclass(frozen=True, slots=True)
class Holdings:
    facts: str | None = None
    files: tuple[StoredFile, ...] = ()  # in the order in which the facts number them
    models: dict[str, str] = field(default_factory=dict)


def _holdings(entry: dict[str, Any]) -> Holdings:
    return Holdings(entry["facts"], tuple(StoredFile(**file) for file in entry["files"]), entry["models"])


class Shelf:
    def __init__(self, library: Path | None) -> None:
        self._folder = library and library / _SHELF
        self._in_memory = Holdings()
        self._facts: Facts | None = None

    def holdings(self, index: Snapshot) -> Holdings:
        if not self._folder or not (self._folder / _CATALOGUE).exists():
            return self._in_memory
        try:
            catalogue = json.loads((self._folder / _CATALOGUE).read_bytes())
            witness = catalogue["witness"]
            has_happened = not witness or index.has_reading(witness[0]) == witness[1]
            return _holdings(catalogue["now" if has_happened else "before"])
        except (KeyError, TypeError) as error:
            raise ValueError(f"{self._folder / _CATALOGUE} is damaged") from error

    def facts(self, holdings: Holdings) -> "Facts | None":
        facts = self._facts
        if holdings.facts and self._folder and (facts is None or facts.name != holdings.facts):
            from veridic.library.facts import Facts

            self._facts = facts = Facts.open(self._folder / holdings.facts, [file.path for file in holdings.files])
        return facts if holdings.facts else None

    def models(self, holdings: Holdings) -> dict[str, Path]:
        return {name: self._folder / folder for name, folder in holdings.models.items()} if self._folder else {}

    def with_facts(self, old: Holdings, arrays: "Arrays", files: tuple[StoredFile, ...]) -> Holdings:
        from veridic.library.facts import Facts

        name = os.urandom(16).hex()
        if self._folder:
            Facts.write(self._folder / name, arrays)
        else:
            self._facts = Facts(name, arrays, [file.path for file in files])
        return Holdings(name, files, old.models)

    def with_model(self, old: Holdings, name: str, write: Callable[[Path], None]) -> Holdings:
        if not self._folder:
            raise ValueError("a library in memory keeps no models")
        folder = self._folder / os.urandom(16).hex()
        folder.mkdir(parents=True)
        write(folder)
        return replace(old, models=old.models | {name: folder.name})

    def record(self, now: Holdings, before: Holdings | None = None, witness: tuple[str, bool] | None = None) -> None:
        """With a witness, `now` counts only once the index has that reading, or no longer has it."""
        if self._folder:
            catalogue = {"now": asdict(now), "before": before and asdict(before), "witness": witness}
            write_json(self._folder / _CATALOGUE, catalogue)
        else:
            self._in_memory = now

    def settle(self, now: Holdings, spared: Holdings | None = None) -> None:
        """Record the outcome of a change, and delete what is no longer held. Checks map the facts at once, but load a
        model late, so those that were `spared` wait for the next change."""
        if not self._folder or not self._folder.exists():
            return
        if (file := self._folder / _CATALOGUE).exists() and json.loads(file.read_bytes())["before"]:
            self.record(now)
        kept = {now.facts, *now.models.values(), *(spared.models.values() if spared else ())}
        for folder in self._folder.glob("*/"):
            if folder.name not in kept:
                shutil.rmtree(folder, ignore_errors=True)  # Windows keeps a mapped file, until the next change
