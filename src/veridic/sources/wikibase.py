"""Wikidata's RDF, where a statement's value, rank and dates are triples of their own."""

import re
from collections import OrderedDict, defaultdict
from collections.abc import Iterator

from pyoxigraph import BlankNode, Literal, NamedNode

from veridic.sources.statements import DAY, ENDED, MONTH, VALUE, YEAR, Fact, amount_value, date_value, day_number
from veridic.sources.wikidata import END, ENTITY, MOMENT, NO_UNIT, START, period

Term = NamedNode | BlankNode | Literal
_SITE, _ONTOLOGY = "http://www.wikidata.org/", "http://wikiba.se/ontology"
_PROPERTY = re.compile(re.escape(_SITE) + r"prop/(?:([a-z/-]+)/)?(P\d+)")
_ITEM = re.compile(re.escape(ENTITY) + r"[QP]\d+")
_HOUSEKEEPING = re.compile(r"https?://(?:wikiba\.se|[\w.-]*wik(?:i[a-z]+|tionary)\.org)/")
_WINDOW = 20_000  # statements that wait for their other triples; the dump keeps an entity's together


def is_wikibase(head: str, relation: str) -> bool:
    """One's own facts about Wikidata's items are not."""
    if relation.startswith((_SITE, _ONTOLOGY)):
        return True
    if _ITEM.fullmatch(head):
        return relation.startswith(("http://www.w3.org/", "http://schema.org/"))
    return bool(_HOUSEKEEPING.match(head))


class Wikibase:
    def __init__(self) -> None:
        # By head and relation: the tails of the short, "truthy" form, and the names of the full statements.
        self._claims: OrderedDict[tuple[str, str], tuple[list[Term], list[str]]] = OrderedDict()
        self._details: defaultdict[str, dict[str, Term]] = defaultdict(dict)  # of statements and of values

    def take(self, head: str, relation: str, tail: Term) -> Iterator[Fact]:
        match = _PROPERTY.fullmatch(relation)
        if match and match[1] in (None, "direct"):
            short, full = self._claims.setdefault((head.removeprefix(ENTITY), match[2]), ([], []))
            short.append(tail) if match[1] else full.append(tail.value)
        elif match and match[1] in ("statement", "statement/value"):
            self._details[head][match[1]] = tail
        elif match and match[1] == "qualifier" and match[2] in (START, END, MOMENT):
            self._details[head][match[2]] = tail
        elif (name := relation.rpartition("#")[2]) in ("rank", "timePrecision", "quantityUnit"):
            self._details[head][name] = tail
        if len(self._claims) > _WINDOW:
            yield from self._oldest()

    def finish(self) -> Iterator[Fact]:
        while self._claims:
            yield from self._oldest()

    def _oldest(self) -> Iterator[Fact]:
        (head, relation), (short, full) = self._claims.popitem(last=False)
        # The short form has no dates, so it would make a former office a current one.
        statements = [self._details.pop(name, {}) for name in full] or [{"statement": tail} for tail in short]
        for statement in statements:
            if "statement" not in statement or str(statement.get("rank")).endswith("#DeprecatedRank>"):
                continue
            # The dump states a value once, however many statements share it.
            value = self._details.get(statement["statement/value"].value) if "statement/value" in statement else None
            if tail := _tail(statement["statement"], value or {}):
                days = {name: _day(statement[name], name) for name in (START, END, MOMENT) if name in statement}
                yield Fact(head, relation, tail, *period(days))


def _tail(term: Term, value: dict[str, Term]) -> str | None:
    if not isinstance(term, Literal):
        return term.value.removeprefix(ENTITY) if _ITEM.fullmatch(term.value) else None
    if term.datatype.value.endswith("#dateTime"):
        stated = value["timePrecision"].value if "timePrecision" in value else ""
        return date_value(_as_json(term.value), int(stated) if stated.isdecimal() else _precision(term.value))
    if term.datatype.value.endswith("#decimal"):
        unit = value["quantityUnit"].value.removeprefix(ENTITY) if "quantityUnit" in value else None
        return amount_value(term.value, None if unit in NO_UNIT else unit)
    return VALUE + term.value if term.language else None  # most plain texts are identifiers


def _day(term: Term, name: str) -> int:
    if isinstance(term, Literal):
        return day_number(_as_json(term.value), _precision(term.value))
    return ENDED if name == END else 0


def _precision(iso: str) -> int:
    """A year alone is written as its first of January, so a first day proves nothing."""
    return YEAR if "-01-01T" in iso else MONTH if "-01T" in iso else DAY


def _as_json(iso: str) -> str:
    """RDF has a year 0, which is 1 BC."""
    match = re.match(r"(-\d+|0000)(-.*)", iso)
    return f"{int(match[1]) - 1}{match[2]}" if match else iso
