"""How long work tells its caller that it is moving."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

Item = TypeVar("Item")


class Track(Protocol):
    def __call__(self, items: Iterable[Item], description: str) -> Iterable[Item]: ...


def silently(items: Iterable[Item], description: str) -> Iterable[Item]:
    return items
