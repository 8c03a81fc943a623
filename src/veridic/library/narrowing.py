"""A library at one commit, cut down to some of its files or to what was known by a date."""

from collections.abc import Mapping
from datetime import date
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

from veridic.errors import LibraryError
from veridic.library.shelf import Holdings
from veridic.library.snapshot import Snapshot

if TYPE_CHECKING:
    from veridic.library.facts import Facts

_KEPT = 4


def _matches(path: str, pattern: str) -> bool:
    """A plain pattern is any part of the path; one with wildcards is its end."""
    path, pattern = Path(path).as_posix().lower(), Path(pattern).as_posix().lower()
    return pattern in path or fnmatchcase(path, f"*/{pattern.lstrip('/')}")


class Narrowing:
    def __init__(self, text: Snapshot, holdings: Holdings, facts: "Facts | None", models: Mapping[str, Path]) -> None:
        self.state = text, holdings
        self._facts, self._models = facts, models
        self._recent: dict[tuple[str | None, date | None], Snapshot] = {}

    def to(self, source: str | None, as_of: date | None) -> Snapshot:
        """The last few are kept: to make one lists every file, and each batch of claims asks again."""
        if not (snapshot := self._recent.get((source, as_of))):
            snapshot = self._narrowed(source, as_of)
            self._recent = dict([*self._recent.items(), ((source, as_of), snapshot)][-_KEPT:])
        return snapshot

    def _narrowed(self, source: str | None, as_of: date | None) -> Snapshot:
        (text, holdings), files, numbers = self.state, None, None
        if source is not None:
            files = [file for file in text.register.files() if _matches(file.path, source)]
            numbers = [n for n, file in enumerate(holdings.files) if file.facts and _matches(file.path, source)]
            if not files and not numbers:
                raise LibraryError(
                    f"No file in the library matches {source}. `veridic library info --files` lists them."
                )
        snapshot = text.narrowed(files, as_of)
        if self._facts and numbers != []:
            snapshot.facts = (self._facts.narrowed(numbers, as_of) if numbers or as_of else self._facts) or None
            snapshot.models = self._models
        return snapshot
