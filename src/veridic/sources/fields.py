"""A row of named values, from whatever kind of file, and the names that people give its fields."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from veridic.sources.draft import stated_text

TEXT = ("text", "body", "content", "contents")
CITATION = {"title": ("title", "headline"), "id": ("id", "_id"), "url": ("url", "link"), "date": ("date", "published")}

_WHOLE = re.compile(r"(-?\d+)\.0+")  # pandas writes whole numbers so, in a column that has a gap


@dataclass(frozen=True, slots=True)
class Row:
    line: int  # where it starts in the file, from 1
    fields: dict[str, Any]
    problem: str | None = None  # why it cannot be read, worded to follow its place
    unit: str = "line"  # what `line` counts

    @property
    def place(self) -> str:
        return f"{self.unit} {self.line}"

    def fault(self, problem: str | None = None) -> str:
        """The problem as a sentence of its own."""
        return f"{self.place[0].upper()}{self.place[1:]} {problem or self.problem}"


def lower_names(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name.strip().lower(): value for name, value in fields.items()}


def first_value(fields: Mapping[str, Any], names: Iterable[str]) -> Any:
    return next((fields[name] for name in names if fields.get(name) not in (None, "")), None)


def joined_paragraphs(text: Any) -> Any:
    is_paragraphs = isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text)
    return "\n\n".join(text) if is_paragraphs else text


def whole_number(value: object) -> str:
    """As text, with 1.0 written as 1."""
    return whole[1] if (whole := _WHOLE.fullmatch(str(value))) else str(value)


def row_id(given: object, number: int) -> int | str:
    return given if type(given) is int else stated_text(given) or number
