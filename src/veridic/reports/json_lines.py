"""One JSON object a line."""

import dataclasses
import json
from pathlib import PurePath
from typing import Any


def json_line(value: object) -> str:
    return json.dumps(value, default=_plain)


def _plain(value: Any) -> Any:
    if isinstance(value, PurePath):
        return str(value)
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
