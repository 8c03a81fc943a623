"""Checking claims, as the work of a long run."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from veridic.bulk.work import Identity, identity_of, model_files
from veridic.checker import Checker
from veridic.library.index import Snapshot
from veridic.library.library import Library
from veridic.records import Claim, Effort, Engine, Rejected, Result
from veridic.reports.json_lines import json_line
from veridic.runtime.hub import locate
from veridic.text.judge import DEFAULT_JUDGE
from veridic.text.model import SHIPPED

UNCHECKED = "unchecked"  # the outcome of a row that has no verdict


@dataclass(frozen=True, slots=True)
class _Pinned:
    """A library as it was when the run began, whatever is added to it meanwhile."""

    snapshot: Snapshot
    digest: str

    def snapshot_for(self, claim: str) -> Snapshot:
        return self.snapshot


class Checking:
    shapes: ClassVar[tuple[type, ...]] = Result, Rejected
    parcel: ClassVar[int] = 64

    def __init__(self, library: Library, against: Sequence[Path], settings: Mapping[str, Any]) -> None:
        """`against` is what a library in memory was read from. `settings` are those of a `Checker`."""
        self._library, self._against = library, [source.expanduser().resolve() for source in against]
        self._settings = {name: value for name, value in settings.items() if value is not None}
        for name in self._settings.keys() & {"model", "judge"}:
            if (folder := Path(self._settings[name])).is_dir():
                self._settings[name] = folder.resolve()  # a worker starts in another folder

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopened, (self._library.folder, self._against, self._settings)

    @property
    def memory(self) -> float:
        return 1.2e9 if self._has_judge else 0.6e9

    @cached_property
    def identity(self) -> Identity:
        _ = self._checker  # which refuses a bad model, with the remedy
        files = model_files(SHIPPED) + (model_files(self._settings["model"]) if "model" in self._settings else [])
        files += locate(self._settings.get("judge", DEFAULT_JUDGE)).files if self._has_judge else []
        options = {f"--{name.replace('_', '-')}": str(value) for name, value in self._without("model", "judge").items()}
        return identity_of("check", files) | {"the library": self._pinned.digest} | options

    def __call__(self, rows: Iterable[Claim | Rejected]) -> Iterator[Result | Rejected]:
        return self._checker.check_many(rows)

    def line(self, result: Result | Rejected) -> str:
        return json_line(result)

    def outcome(self, row: Mapping[str, Any]) -> str:
        return str(row.get("verdict", UNCHECKED))

    def _without(self, *names: str) -> dict[str, Any]:
        return {name: value for name, value in self._settings.items() if name not in names}

    @property
    def _has_judge(self) -> bool:
        return self._settings.get("effort") != Effort.FAST and self._settings.get("engine") != Engine.EMBA

    @cached_property
    def _checker(self) -> Checker:
        return Checker(self._pinned, **self._without("source", "as_of"))

    @cached_property
    def _pinned(self) -> _Pinned:
        while True:
            files = self._library.info().files
            snapshot = self._library.snapshot(self._settings.get("source"), self._settings.get("as_of"))
            if files == self._library.info().files:  # otherwise a change came between the two
                break
        if not self._library.folder:  # each process reads the documents anew, and marks them at random
            files = tuple(replace(file, reading="") for file in files)
        models = sorted(folder.name for folder in snapshot.models.values())
        return _Pinned(snapshot, hashlib.sha256(json_line([files, models]).encode()).hexdigest())


def _reopened(folder: Path | None, against: list[Path], settings: dict[str, Any]) -> Checking:
    library = Library(folder) if folder else Library.in_memory()
    if not folder:
        library.add(*against)  # a file that only this machine cannot read shows in the identity
    return Checking(library, against, settings)
