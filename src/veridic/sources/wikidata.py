"""Wikidata's JSON: the dump, with an entity a line, and what its API returns."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

from veridic.errors import SourceError
from veridic.sources.rows import whole_json
from veridic.sources.statements import (
    ENDED,
    TAKES_ONE,
    VALUE,
    Fact,
    Name,
    Statement,
    amount_value,
    date_value,
    day_number,
)
from veridic.sources.streams import Stream

ENTITY = "http://www.wikidata.org/entity/"
START, END, MOMENT = "P580", "P582", "P585"
LANGUAGES = ("en", "en-gb", "en-us", "en-ca", "mul")  # "mul" is a label that is the same in all languages
NO_UNIT = ("1", "Q199")
_SINGLE_VALUE = ("P2302", "Q19474404")  # a property's constraint
_PREFIXES = {"item": "Q", "property": "P"}


def read(stream: Stream) -> Iterator[Statement]:
    for line, entity in _entities(stream):
        try:
            yield from _statements(entity)
        except (KeyError, TypeError, AttributeError, IndexError) as error:
            raise SourceError(
                f"{stream.name}, line {line} is not a whole Wikidata entity ({error!r}). Download the file again."
            ) from error


def _entities(stream: Stream) -> Iterator[tuple[int, Any]]:
    """A dump needs no closing bracket: its first lines are how people make a sample."""
    lines = ((number, line.strip()) for number, line in enumerate(stream.lines(), 1) if line.strip())
    is_open = has_begun = False
    for number, line in lines:
        if line in ("[", "]"):
            is_open = line == "["
            continue
        try:
            value = json.loads(line.removeprefix("\ufeff").removesuffix(","))
        except ValueError as error:
            if has_begun:
                raise SourceError(f"{stream.name}, line {number} is not valid JSON. Download it again.") from error
            laid_out = stream.joined(chain(["[" * is_open, line], (rest for _, rest in lines)))
            value, is_open = whole_json(stream, laid_out, "It may be cut short: download it again."), False
        has_begun = True
        if isinstance(value, dict) and isinstance(value.get("entities"), dict):
            value = [entity for entity in value["entities"].values() if "missing" not in entity]
        yield from ((number, entity) for entity in (value if isinstance(value, list) else [value]))


def _statements(entity: dict[str, Any]) -> Iterator[Statement]:
    head = entity["id"].strip()
    labels, aliases, claims = (entity.get(part) or {} for part in ("labels", "aliases", "claims"))  # once, [] for {}
    names = [labels[language]["value"] for language in LANGUAGES if language in labels]
    others = [alias["value"] for language in LANGUAGES for alias in aliases.get(language, ())]
    for place, name in enumerate(dict.fromkeys(names + others)):
        yield Name(head, name.strip(), place > 0)
    for relation, statements in claims.items():
        for statement in statements:
            if statement.get("rank") != "deprecated" and (tail := _tail(statement["mainsnak"])):
                if entity.get("type") != "property":
                    yield Fact(head, relation, tail, *_period(statement.get("qualifiers") or {}))
                elif (relation, tail) == _SINGLE_VALUE:
                    yield Fact(head, TAKES_ONE, VALUE)


def _tail(snak: dict[str, Any]) -> str | None:
    """None for identifiers, media, addresses and coordinates, which no sentence claims."""
    if snak["snaktype"] != "value":
        return None
    value = snak["datavalue"]["value"]
    match snak["datavalue"]["type"]:
        case "wikibase-entityid" if value["entity-type"] in _PREFIXES:
            return value.get("id") or f"{_PREFIXES[value['entity-type']]}{value['numeric-id']}"
        case "time":
            return date_value(value["time"], value["precision"])
        case "quantity":
            unit = value["unit"].rpartition("/")[2]
            return amount_value(value["amount"], None if unit in NO_UNIT else unit)
        case "monolingualtext" if value["language"] in LANGUAGES:
            return f"{VALUE}{value['text']}"
        case "string" if snak.get("datatype") == "string":
            return f"{VALUE}{value}"
    return None


def _period(qualifiers: dict[str, list[dict[str, Any]]]) -> tuple[int, int]:
    days = {}
    for name in (START, END, MOMENT):
        for snak in qualifiers.get(name, ()):
            if snak["snaktype"] == "value":
                days[name] = day_number(snak["datavalue"]["value"]["time"], snak["datavalue"]["value"]["precision"])
            elif snak["snaktype"] == "somevalue" and name == END:
                days[name] = ENDED
    return period(days)


def period(days: dict[str, int]) -> tuple[int, int]:
    """A point in time starts and ends on the same day."""
    if START in days or END in days:
        return days.get(START, 0), days.get(END, 0)
    return days.get(MOMENT, 0), days.get(MOMENT, 0)
