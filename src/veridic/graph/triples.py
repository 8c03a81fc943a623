"""Triples as people give them, by id or by name, and the library's numbers for them."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from veridic.claims.admission import LONGEST
from veridic.errors import SourceError
from veridic.graph.examples import Examples
from veridic.graph.phrases import plain_name
from veridic.graph.wording import as_triple, shortened
from veridic.language.words import name_key
from veridic.library.arrays import Ints
from veridic.library.facts import Facts
from veridic.linking.entities import namesakes
from veridic.records import Rejected
from veridic.sources.streams import open_standard_input, open_stream
from veridic.sources.triples import TRIPLE, read_table
from veridic.sources.wikidata import ENTITY


class Triple(NamedTuple):
    head: str
    relation: str
    tail: str
    id: int | str | None = None


def read_triples(path: Path) -> Iterator[Triple | Rejected]:
    """A table of head, relation and tail; "-" is standard input. A row that cannot be read keeps its place."""
    with open_standard_input() if str(path) == "-" else open_stream(path) as stream:
        for number, row in enumerate(read_table(stream, TRIPLE, {"id": ("id",)}), 1):
            cells, name = [row.fields.get(column, "") for column in TRIPLE], row.fields.get("id") or number
            if row.problem:
                yield Rejected(name, as_triple(*cells) if any(cells) else None, row.fault())
            else:
                yield Triple(cells[0], cells[1], cells[2], name)


def admit_triple(given: Sequence[object] | Rejected, number: int) -> Triple | Rejected:
    if isinstance(given, Rejected):
        return given
    name = given.id if isinstance(given, Triple) and given.id is not None else number
    parts = given[:3] if isinstance(given, Triple) else given if isinstance(given, tuple | list) else ()
    cells = [str(part).strip() for part in parts if isinstance(part, str | int | float)]
    if not (len(parts) == len(cells) == len(TRIPLE) and all(cells)):
        return Rejected(name, None, "A triple is a head, a relation and a tail. Give each as an id or a name.")
    if max(map(len, cells)) > LONGEST:
        return Rejected(name, None, f"A part of the triple is over {LONGEST:,} characters. Give an id or a name.")
    return Triple(cells[0], cells[1], cells[2], name)


class Resolver:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._relations: dict[str, int] = {}
        nodes = facts.arrays["relation_nodes"].tolist()
        names = [(place, name, number) for number, n in enumerate(nodes) for place, name in enumerate(facts.names(n))]
        for _, name, number in sorted(names, reverse=True):  # so that a label wins over another relation's alias
            self._relations |= dict.fromkeys(map(name_key, (plain_name(name), shortened(name), name)), number)
        alike: dict[str, list[int]] = {}  # two files may have a relation under different ids
        self._twins = [alike.setdefault(plain_name(facts.label(node)), []) for node in nodes]
        for number, twins in enumerate(self._twins):
            twins.append(number)
        self._relation_ids = {facts.id(node): number for number, node in enumerate(nodes)}

    def __call__(self, triples: Sequence[Triple]) -> Ints:
        """A row of head, relation and tail for each, with -1 for what the library lacks."""
        ends = ([_bare(triple.head) for triple in triples], [_bare(triple.tail) for triple in triples])
        relations = [self._relation(triple.relation) for triple in triples]
        rows = np.stack([self._facts.nodes(ends[0]), relations, self._facts.nodes(ends[1])], axis=1).astype(np.int64)
        for row, (head, relation, tail) in enumerate(rows.tolist()):
            heads, tails = self._candidates(ends[0][row], head), self._candidates(ends[1][row], tail)
            relations = list(dict.fromkeys([relation, *(self._twins[relation] if relation >= 0 else ())]))
            if (heads, relations, tails) != ([head], [relation], [tail]):
                rows[row] = self._likeliest(list(product(heads or [-1], relations, tails or [-1])))
        return rows

    def meanings(self, given: str) -> list[int]:
        """The entities that an id or a name may stand for."""
        return self._candidates(_bare(given), int(self._facts.nodes([_bare(given)])[0]))

    def _candidates(self, text: str, node: int) -> list[int]:
        """An id that is a name too, such as "Paris", may be meant as the name."""
        if node >= 0 and self._facts.label(node) != text:
            return [node]
        return list(dict.fromkeys([node] * (node >= 0) + list(namesakes(name_key(text), self._facts))))

    def _relation(self, text: str) -> int:
        by_id = self._relation_ids.get(_bare(text).removeprefix("http://www.wikidata.org/prop/direct/"))
        return self._relations.get(name_key(text), -1) if by_id is None else by_id

    def _likeliest(self, triples: list[tuple[int, int, int]]) -> tuple[int, int, int]:
        """Of namesakes: those that the relation joins, or else those that have it, or else the best connected."""

        @cache
        def values(head: int, relation: int) -> set[int]:
            return {fact.tail for fact in self._facts.about(head) if fact.relation == relation}

        def merit(triple: tuple[int, int, int]) -> tuple[bool, bool, bool]:
            head, relation, tail = triple
            is_tail = tail >= 0 and self._facts.adjacency.group(np.array([tail]), np.array([2 * relation + 1]))[1][0]
            return tail in values(head, relation), bool(values(head, relation)), bool(is_tail)

        return triples[0] if len(triples) == 1 else max(triples, key=merit)


def _bare(text: str) -> str:
    return (text[1:-1] if text.startswith("<") and text.endswith(">") else text).removeprefix(ENTITY)


def read_examples(facts: Facts, true: Path, false: Path) -> Examples:
    """Labelled triples, with -1 for what the library lacks."""
    resolve, parts = Resolver(facts), []
    for path in (true, false):
        triples = []
        for row in read_triples(path):
            if isinstance(row, Rejected):
                raise SourceError(f"{path}: {row.error}")
            triples.append(row)
        if not triples or not ((rows := resolve(triples)) >= 0).all(axis=1).any():
            raise SourceError(
                f"{path} has no triple whose parts are all in the library. Use the library's ids or names."
            )
        parts.append(rows)
    return Examples(np.concatenate(parts), np.arange(sum(map(len, parts))) < len(parts[0]))
