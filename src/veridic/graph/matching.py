"""Matches an assertion's words to relations by meaning: each candidate fact is put as a sentence, and the entailment
models say whether one follows from the other."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from veridic.graph.assertions import Assertion
from veridic.graph.figures import from_figures, stated_figures
from veridic.graph.findings import Finding, Numbers, from_rivals, from_stated, unsettled
from veridic.graph.ledger import Ledger
from veridic.graph.meaning import Meaning
from veridic.graph.phrases import are_rivals, sentence
from veridic.graph.wording import relation_label, shortened
from veridic.language.quantities import Quantity, find_quantities, swap
from veridic.language.words import name_key
from veridic.library.facts import Stated
from veridic.linking.entities import Mention
from veridic.records import Verdict
from veridic.text.verdict import RULE

_PAST = re.compile(r"\b(?:was|were|had|did|former(?:ly)?|once|used to|ex|ha(?:s|ve) (?:been|\w+ed))\b")
_PRESENT = re.compile(r"\b(?:is|are|has|have|does|do|currently|still|now)\b")
_PAST_VERB = re.compile(r" (?:[a-z]+ed|held|led|won|became|ran|wrote|made|took|sat)\b")
_MOST_HEARD, _MOST_NESTED = 4, 50
_KINDEST_FIRST = Verdict.SUPPORTED, Verdict.NOT_ENOUGH_EVIDENCE, Verdict.REFUTED


def is_past(statement: str) -> bool:
    return bool(_PAST.search(statement) or (_PAST_VERB.search(statement) and not _PRESENT.search(statement)))


class Matcher:
    def __init__(self, ledger: Ledger, meaning: Meaning) -> None:
        self._ledger, self._facts, self._meaning = ledger, ledger.facts, meaning

    def __call__(self, claim: str, assertion: Assertion) -> Finding | None:
        """What the facts say of the assertion's affirmative, or None if they have no relation for it."""
        subject, target = assertion.subject, assertion.target
        if isinstance(target, Quantity):
            return self._figure(claim, assertion, target)
        # Names as the library writes them, or an alias would read as another thing.
        ends = [(claim[each.start : each.end], each) for each in (subject, target)]
        written = {node: name for name, mention in ends if mention.is_exact for node in mention.nodes}
        return self._stated(assertion, target, written) or self._unstated(claim, assertion, target, written)

    def _worded(self, triple: Numbers, statement: str, written: dict[int, str]) -> str:
        """By the relation's label or, if the statement uses one of its longer aliases, by that."""
        head, relation, tail = triple
        key, aliases = f" {name_key(statement)} ", self._facts.names(self._facts.relation_node(relation))[1:]
        used = [alias for alias in aliases if " " in alias and f" {name_key(alias)} " in key]
        name = shortened(max(used, key=len)) if used else relation_label(self._facts, relation)
        ends = (written.get(node) or self._facts.label(node) for node in (head, tail))
        return sentence(next(ends), name, next(ends), is_value=self._facts.is_value(tail))

    def _pairs(self, assertion: Assertion, target: Mention) -> Iterator[tuple[int, int]]:
        for first, second in product(assertion.subject.nodes, target.nodes):
            if first != second:
                yield from ((first, second), (second, first))

    def _stated(self, assertion: Assertion, target: Mention, written: dict[int, str]) -> Finding | None:
        ledger, statement, pairs = self._ledger, assertion.statement, list(self._pairs(assertion, target))
        direct = {
            (head, relation, tail): list[Stated]()
            for head, tail in pairs
            for relation, tails in ledger.about(head).items()
            if tail in tails
        }
        findings = list(self._entailing(statement, direct, written))
        if not findings:  # "born in Poland", by a birthplace that is in it
            placed = (
                ((head, relation, place), tail)
                for head, tail in pairs
                for relation, places in ledger.about(head).items()
                if ledger.is_placed(relation)
                for place in places
                if place != tail
            )
            chains = {
                triple: chain
                for triple, tail in islice(placed, _MOST_NESTED)
                if (chain := ledger.around(triple[2]).get(tail))
            }
            nested = {triple: chain for triple, chain in chains.items() if all(map(ledger.is_current, chain))}
            findings = list(self._entailing(statement, nested, written))
        return max(findings, key=lambda each: (each.verdict == Verdict.SUPPORTED, each.confidence), default=None)

    def _entailing(
        self, statement: str, found: dict[Numbers, list[Stated]], written: dict[int, str]
    ) -> Iterator[Finding]:
        passages = {
            " ".join(self._worded(each, statement, written) for each in (triple, *(fact[:3] for fact in chain))): triple
            for triple, chain in found.items()
            if not are_rivals(statement, self._worded(triple, statement, written))
        }
        for passage in self._meaning.nearest(statement, list(passages), _MOST_HEARD):
            (head, relation, tail), chain = passages[passage], found[passages[passage]]
            mirrored = None if chain else self._worded((tail, relation, head), statement, written)
            if chance := self._meaning.states(statement, passage, mirrored):
                same = self._ledger.statements(head, relation, tail)
                finding = from_stated(self._ledger, same, is_past=is_past(statement))
                if chain and finding.verdict == Verdict.SUPPORTED:
                    finding = replace(
                        finding, reason="Facts in the library state this together.", facts=[*same, *chain]
                    )
                if not chain or finding.verdict == Verdict.SUPPORTED:
                    yield replace(finding, confidence=RULE * chance)
                    if finding.verdict == Verdict.SUPPORTED:
                        return

    def _unstated(self, claim: str, assertion: Assertion, target: Mention, written: dict[int, str]) -> Finding | None:
        """Of the relations that either entity has, the one that the claim asserts."""
        ledger, statement, fits = self._ledger, assertion.statement, dict[Numbers, int]()
        for head, tail in self._pairs(assertion, target):
            is_value = self._facts.is_value  # no place is a date of birth
            own = {each for each, tails in ledger.about(head).items() if is_value(max(tails)) == is_value(tail)}
            taken = {step // 2 for step in ledger.steps(tail) if step % 2}
            fits |= {(head, each, tail): 2 * (each in own) + (each in taken) for each in sorted(own | taken)}
        triples: dict[str, Numbers] = {}
        for triple in sorted(fits, key=lambda each: -fits[each]):  # the namesake with the relation speaks for it
            if not are_rivals(statement, passage := self._worded(triple, statement, written)):
                triples.setdefault(passage, triple)
        findings = []
        for passage in self._meaning.nearest(statement, list(triples), _MOST_HEARD - 1):
            # A relation's name can be harder to derive than to derive from. That is enough for a prediction.
            if chance := self._meaning.states(passage, statement) or self._meaning.states(statement, passage) / 2:
                if same := ledger.statements(*triples[passage]):
                    return unsettled("A fact in the library comes near this, but may not mean it.", same)
                finding = from_rivals(ledger, triples[passage], is_past=is_past(statement))
                if finding.verdict == Verdict.REFUTED and not self._conflicts(
                    claim, assertion, target, finding, passage, written
                ):
                    finding = unsettled(
                        "No fact in the library states this or clearly rules it out.", finding.facts, finding.triple
                    )
                findings.append((finding.verdict == Verdict.REFUTED, fits[triples[passage]] == 3, chance, finding))
        return max(findings, key=lambda each: each[:3])[3] if findings else None

    def _conflicts(
        self, claim: str, assertion: Assertion, target: Mention, finding: Finding, passage: str, written: dict[int, str]
    ) -> bool:
        """A refutation must survive every other reading: of the names, of the wording, and of the whole sentence."""
        rival, statement = finding.facts[0], assertion.statement
        named = {*assertion.subject.nodes, *target.nodes}
        if not target.is_exact or (not assertion.subject.is_exact and len(assertion.subject.nodes) > 1):
            return False
        other = rival.tail if rival.head in named else rival.head
        claimed = target.nodes if {rival.head, rival.tail} & {*assertion.subject.nodes} else assertion.subject.nodes
        return (
            other not in named
            and self._holds_of_namesakes(assertion, target, finding)
            and all(self._ledger.are_apart(other, node) for node in claimed)
            and bool(self._meaning.states(statement, passage))
            and bool(self._meaning.states(passage, statement))
            and bool(assertion.is_negated or self._meaning.follows(passage, claim))
            and self._meaning.contradicts(statement, self._worded(rival[:3], statement, written))
        )

    def _holds_of_namesakes(self, assertion: Assertion, target: Mention, finding: Finding) -> bool:
        """What rules out one Jordan Lee says nothing of another."""
        ledger, (head, relation, tail) = self._ledger, finding.triple or finding.facts[0][:3]
        others = ledger.also_meant(head, (assertion.subject if head in assertion.subject.nodes else target).nodes)
        rivals = (from_rivals(ledger, (each, relation, tail), is_past=is_past(assertion.statement)) for each in others)
        return all(each.verdict == Verdict.REFUTED for each in rivals)

    def _figure(self, claim: str, assertion: Assertion, claimed: Quantity) -> Finding | None:
        """The statement is put with the fact's own figure. If it then follows, code compares the two figures."""
        subject, statement, ledger = assertion.subject, assertion.statement, self._ledger
        if not (own := next((each for each in find_quantities(statement) if each.text == claimed.text), None)):
            return None
        written = dict.fromkeys(subject.nodes if subject.is_exact else (), claim[subject.start : subject.end])
        kinds = [(head, relation) for head in subject.nodes for relation in ledger.valued(head)]
        groups = filter(None, (stated_figures(self._facts, ledger.values(*kind), claimed) for kind in kinds))
        passages: dict[str, list[list[tuple[Stated, Quantity]]]] = {}  # namesakes with one figure share a passage
        for group in groups:
            passages.setdefault(self._worded(group[0][0][:3], statement, written), []).append(group)
        heard = self._meaning.nearest(statement, list(passages), _MOST_HEARD)
        swapped = {each: swap(statement, own, passages[each][0][0][1]) for each in heard}
        chances = {each: self._meaning.states(swapped[each], each) for each in heard}
        findings: dict[int, Finding] = {}  # for each namesake, by the relation that fits the wording best
        for passage in sorted(filter(chances.get, chances), key=lambda each: -chances[each]):
            for group in passages[passage]:
                finding = from_figures(ledger, claimed, group, is_past=is_past(statement))
                if finding.verdict == Verdict.REFUTED and not self._meaning.states(
                    swapped[passage], passage, to_refute=True
                ):
                    finding = unsettled(f"{finding.reason} That may be a figure for something else.", finding.facts)
                findings.setdefault(finding.facts[0].head, replace(finding, confidence=RULE * chances[passage]))
        best = min(findings.values(), key=lambda each: _KINDEST_FIRST.index(each.verdict), default=None)
        if not best or best.verdict != Verdict.REFUTED:
            return best
        if findings.keys() >= {*ledger.also_meant(best.facts[0].head, subject.nodes)}:
            return best
        return unsettled(f"{best.reason} But it has another of that name.", best.facts)
