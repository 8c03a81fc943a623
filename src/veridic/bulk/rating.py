"""Screening articles, as the work of a long run."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, TypedDict

from veridic.bulk.work import Identity, identity_of, model_files
from veridic.reports.json_lines import json_line
from veridic.runtime.hub import locate
from veridic.screen import model as style
from veridic.screen.screener import Screener
from veridic.screen.screening import Highlight, Screening
from veridic.sources.articles import Article


class _ScreeningRow(TypedDict):
    id: int | str | None
    reliability: float | None
    types: dict[str, float]
    status: str
    note: str
    title: str | None
    source: str | None
    url: str | None
    date: str | None
    share_read: float
    highlights: list[Highlight]


class Rating:
    shapes: ClassVar[tuple[type, ...]] = (_ScreeningRow,)
    parcel: ClassVar[int] = 256
    memory = 0.6e9

    def __init__(self, model: Path | None) -> None:
        self._folder = model and model.resolve()
        self._screener = Screener(model)

    def __reduce__(self) -> tuple[Any, ...]:
        return Rating, (self._folder,)

    @cached_property
    def identity(self) -> Identity:
        folder = self._folder or style.SHIPPED
        return identity_of("screen", [*dict.fromkeys(model_files(folder) + locate(folder).files)])

    def __call__(self, rows: Iterable[Article]) -> Iterator[Screening]:
        return self._screener.screen_many(rows)

    def line(self, result: Screening) -> str:
        return json_line(result.as_row())

    def outcome(self, row: Mapping[str, Any]) -> str:
        return str(row["status"])
