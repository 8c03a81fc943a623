"""What a long run does to each row, in a form that another process can set up again."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any, ClassVar, Protocol

Identity = dict[str, str]  # all that decides a row's result, apart from the row, under the names that messages use


class Work(Protocol):
    shapes: ClassVar[tuple[type, ...]]  # whose fields are the columns of a row of results
    parcel: ClassVar[int]  # the rows that a cluster's worker takes at once: a few seconds' worth

    @property
    def memory(self) -> float:
        """The bytes to reserve for a worker."""

    @property
    def identity(self) -> Identity: ...

    def __call__(self, rows: Iterable[Any]) -> Iterator[Any]:
        """One result for each row, in order."""

    def line(self, result: Any) -> str: ...

    def outcome(self, row: Mapping[str, Any]) -> str:
        """What a row of results counts as."""


def differences(one: Identity, other: Identity) -> str:
    return ", ".join(name for name in one | other if one.get(name) != other.get(name))


def model_files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.suffix in (".safetensors", ".json"))


def identity_of(command: str, files: Iterable[Path]) -> Identity:
    models = hashlib.sha256()
    for file in files:
        with file.open("rb") as content:
            models.update(hashlib.file_digest(content, "sha256").digest())
    return {"the command": command, "Veridic's version": version("veridic"), "the models": models.hexdigest()}
