"""The YAML or TOML that may open a Markdown text."""

import re
from contextlib import suppress
from typing import Any

from veridic.sources.fields import lower_names

_BLOCK = re.compile(r"\s*+(---|\+\+\+)[ \t]*(?:\r\n?|\n)(.*?)(?:\r\n?|\n)\1[ \t]*(?:\r\n?|\n|$)", re.DOTALL)


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    if not (block := _BLOCK.match(text)):
        return {}, text
    import tomllib

    import yaml

    with suppress(yaml.YAMLError, ValueError, RecursionError):
        # The base loader keeps values as written: the title "No" is not False.
        stated = yaml.load(block[2], yaml.BaseLoader) if block[1] == "---" else tomllib.loads(block[2])
        if isinstance(stated, dict):
            plain = {name: value for name, value in stated.items() if not isinstance(value, dict | list)}
            return lower_names(plain), text[block.end() :]
    return {}, f"{block[2]}\n\n{text[block.end() :]}"  # not metadata after all, but text between two rules
