"""What the facts settle by themselves: which hold now, which relations take one value, and which places nest."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache, cached_property, lru_cache
from math import sqrt

import numpy as np

from veridic.graph.phrases import plain_name
from veridic.graph.wording import relation_label
from veridic.library.facts import Facts, Stated
from veridic.sources.statements import TAKES_ONE, day_number

# Counting cannot tell in a small library, so these are taken to have one value unless its facts show otherwise.
_FIXED_FOR_GOOD = re.compile(
    r"\b(?:birth\w*|born|death|died|inception|formation|founding|(?:father|mother)$|^(?:founded|formed) in)"
)
_ONE_AT_A_TIME = re.compile(
    r"^(?:has )?(?:capital(?: city)?|mayor|president|head of (?:state|government)|ceo|chief executive officer)$"
)
_ONE_HEAD = re.compile(r"^(?:is )?(?:the )?(?:capital|father|mother|mayor|ceo) of$")
_WITHIN = re.compile(
    r"^(?:is )?(?:in|within|part of|located .*|contained ?(?:by|in).*|country|continent|state|location)$"
)
_AROUND = re.compile(r"\b(?:contains|has parts?)\b")
_WITHIN_IDS, _AROUND_IDS = {"P17", "P30", "P131", "P276", "P361", "P706"}, {"P150", "P527"}
_TO_A_COUNTRY = re.compile(r"\b(?:country|nationality|citizen)")
_PLACED = re.compile(r"\b(?:place|location|located|birthplace|headquarters?|in|country)\b")
_FIGURE = re.compile(r"[$£€]?\d")
_SURE, _PLAUSIBLE = 0.95, 0.8  # shares of heads with one value
_DEEPEST, _MOST_PLACES = 8, 200
_REMEMBERED = 4096  # entities
_OBSCURE = 4  # a namesake with this many times fewer facts is not taken to be meant


class Ledger:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.takes_one, self.is_one_by_nature = cache(self._takes_one), cache(self._is_one_by_nature)
        self.about, self.steps = lru_cache(_REMEMBERED)(self._about), lru_cache(_REMEMBERED)(self._steps)
        self.valued, self.around = lru_cache(_REMEMBERED)(self._valued), lru_cache(_REMEMBERED)(self._around)
        relations = range(len(facts.arrays["relation_nodes"]))
        self._words = [plain_name(relation_label(facts, number)) for number in relations]

    @property
    def _today(self) -> int:
        return day_number((self.facts.as_of or date.today()).isoformat())

    def is_current(self, fact: Stated) -> bool:
        """What happened on one day, such as an award, does not end. A year with no day ends on its last."""
        last_day = fact.end + (1231 if fact.end % 10_000 == 0 else 31 if fact.end % 100 == 0 else 0)
        return fact.start <= self._today and (fact.end in (0, fact.start) or last_day >= self._today)

    def _about(self, head: int) -> dict[int, dict[int, list[Stated]]]:
        """Its facts, by relation and then by tail."""
        found: dict[int, dict[int, list[Stated]]] = {}
        for fact in self.facts.about(head):
            found.setdefault(fact.relation, {}).setdefault(fact.tail, []).append(fact)
        return found

    def _valued(self, head: int) -> list[int]:
        """Its relations that have a date, a quantity or a text among their tails."""
        return [relation for relation, tails in self.about(head).items() if any(map(self.facts.is_value, tails))]

    def statements(self, head: int, relation: int, tail: int) -> list[Stated]:
        """A fact with no dates adds nothing to the same with them, and must not make it current."""
        same = self.about(head).get(relation, {}).get(tail, [])
        return [fact for fact in same if fact.start or fact.end] or same

    def values(self, head: int, relation: int) -> Iterator[Stated]:
        return (fact for tail in self.about(head).get(relation, ()) for fact in self.statements(head, relation, tail))

    def holders(self, relation: int, tail: int) -> list[Stated]:
        heads = self.neighbours(tail, 2 * relation + 1)
        return [fact for head in heads for fact in self.statements(head, relation, tail)]

    def also_meant(self, node: int, namesakes: Sequence[int]) -> list[int]:
        """The others that a name could as well stand for."""
        sizes = {each: sum(map(len, self.about(each).values())) for each in (node, *namesakes)}
        return [each for each in namesakes if each != node and sizes[each] * _OBSCURE > sizes[node]]

    def neighbours(self, node: int, step: int) -> list[int]:
        graph = self.facts.adjacency
        start, end = graph.offsets[node : node + 2]
        first, last = start + graph.steps[start:end].searchsorted(np.array([step, step + 1], graph.steps.dtype))
        return list(graph.targets[first : min(last, first + _MOST_PLACES)].tolist())

    def _steps(self, node: int) -> set[int]:
        graph = self.facts.adjacency
        return set(np.unique(graph.steps[graph.offsets[node] : graph.offsets[node + 1]]).tolist())

    def is_fixed(self, relation: int) -> bool:
        """Whether its value never changes, so that today's also rules out another in the past."""
        return bool(_FIXED_FOR_GOOD.search(self._words[relation]))

    def has_one_head(self, relation: int) -> bool:
        return bool(_ONE_HEAD.match(self._words[relation]))

    def is_placed(self, relation: int) -> bool:
        """Whether what holds of a place holds of any place around it."""
        return bool(_PLACED.search(self._words[relation])) or 2 * relation in self._upward

    def _is_one_by_nature(self, relation: int) -> bool:
        """By its name, or because the graph declares it."""
        facts = self.facts.whole
        stated = (facts.id(facts.relation_node(fact.relation)) for fact in facts.about(facts.relation_node(relation)))
        return self.is_fixed(relation) or bool(_ONE_AT_A_TIME.match(self._words[relation])) or TAKES_ONE in stated

    def _takes_one(self, relation: int) -> bool:
        facts, arrays = self.facts.whole, self.facts.whole.arrays
        rows = np.flatnonzero(arrays["relations"] == relation)
        is_figure = all(
            facts.is_value(tail) and _FIGURE.match(facts.label(tail)) for tail in arrays["tails"][rows[:20]]
        )
        rows = rows[arrays["ends"][rows] == 0]
        pairs = np.unique(arrays["heads"][rows].astype(np.int64) << 32 | arrays["tails"][rows])
        sizes = np.unique(pairs >> 32, return_counts=True)[1]
        several = int((sizes > 1).sum())
        if is_figure or self.is_one_by_nature(relation):
            return several <= (1 - _PLAUSIBLE) * len(sizes)
        return several + 2 * sqrt(several) + 3 <= (1 - _SURE) * len(sizes)  # the most that chance could hide

    @cached_property
    def _upward(self) -> set[int]:
        """The steps that lead from a place to one around it."""
        ids = [self.facts.id(node) for node in self.facts.arrays["relation_nodes"].tolist()]
        named = list(enumerate(zip(ids, self._words, strict=True)))
        within = {2 * number for number, (id, words) in named if id in _WITHIN_IDS or _WITHIN.match(words)}
        return within | {2 * number + 1 for number, (id, words) in named if id in _AROUND_IDS or _AROUND.search(words)}

    def _around(self, place: int) -> dict[int, list[Stated]]:
        """The places that contain one, each with the facts that say so."""
        chains: dict[int, list[Stated]] = {place: []}
        level = [place]
        for _ in range(_DEEPEST):
            ups = [(node, step) for node in level[:_MOST_PLACES] for step in sorted(self.steps(node) & self._upward)]
            level = []
            for node, step in ups:
                for outer in (each for each in self.neighbours(node, step) if each not in chains):
                    head, tail = (outer, node) if step % 2 else (node, outer)
                    chains[outer] = [*chains[node], self.statements(head, step // 2, tail)[0]]
                    level.append(outer)
        return chains

    def are_apart(self, first: int, second: int) -> bool:
        """False if either contains the other, or might for all that the facts say."""
        is_named = self.facts.names(first) and self.facts.names(second)
        if not is_named and len(self.facts.adjacency.between(np.array([first]), np.array([second]))[0]):
            return False  # with no labels, any link between them could be that
        return not (self._may_contain(first, second) or self._may_contain(second, first))

    def _may_contain(self, outer: int, inner: int) -> bool:
        if outer in (places := self.around(inner)):
            return True
        inward = {
            s
            for s in self.steps(outer)
            if s ^ 1 in self._upward or (s % 2 and _TO_A_COUNTRY.search(self._words[s // 2]))
        }
        # A place that holds others may hold this one too, unless this one is known to be in another of its kind.
        known = set().union(*map(self.steps, places))
        return bool(inward) and inward.isdisjoint(known)
