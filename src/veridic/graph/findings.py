"""What the facts say of one triple, and the result that a user reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from veridic.graph.ledger import Ledger
from veridic.graph.wording import as_triple, period, quoted, relation_label
from veridic.library.facts import Facts, Stated
from veridic.records import Evidence, GraphPath, Result, Span, Stance, Verdict
from veridic.text.marks import spans_of
from veridic.text.verdict import RULE

Numbers = tuple[int, int, int]  # head, relation, tail
Prediction = tuple[float, tuple[GraphPath, ...]]
_STANCES = {Verdict.SUPPORTED: Stance.SUPPORTS, Verdict.REFUTED: Stance.REFUTES}
_QUOTES = 5
_LIKELY = 0.5


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    reason: str
    facts: Sequence[Stated] = ()
    confidence: float = RULE
    triple: Numbers | None = None  # to predict, because no fact states it


def unsettled(reason: str, facts: Sequence[Stated] = (), triple: Numbers | None = None) -> Finding:
    return Finding(Verdict.NOT_ENOUGH_EVIDENCE, reason, facts, RULE, triple)


def a_few(ledger: Ledger, head: int, relation: int) -> list[Stated]:
    """What the library has instead, to quote."""
    return list(islice(ledger.values(head, relation), 2))


def from_stated(ledger: Ledger, same: Sequence[Stated], *, is_past: bool) -> Finding:
    """`same` are the statements of one triple, which may have held at several times."""
    if holding := [fact for fact in same if is_past or ledger.is_current(fact)]:
        return Finding(Verdict.SUPPORTED, "A fact in the library states this.", holding)
    ended = unsettled(f"The library states this only {period(same[-1])}.", same)
    rival = from_rivals(ledger, same[0][:3], is_past=False)
    if rival.verdict != Verdict.REFUTED:
        return ended
    return Finding(Verdict.REFUTED, f"{ended.reason} {rival.reason}", [*rival.facts, *same])


def from_rivals(ledger: Ledger, triple: Numbers, *, is_past: bool) -> Finding:
    """For a triple that no fact states."""
    (head, relation, tail), facts = triple, ledger.facts
    # Where only counting says that there is one value, a claimed one of another kind may be no rival at all.
    is_rival = ledger.is_one_by_nature(relation) or facts.is_value(tail) or 2 * relation + 1 in ledger.steps(tail)
    values = ledger.values(head, relation) if is_rival and ledger.takes_one(relation) else ()
    rivals = {fact: (fact.tail, tail) for fact in values}
    if not rivals and ledger.has_one_head(relation):
        rivals = {fact: (fact.head, head) for fact in ledger.holders(relation, tail)}
    current = [fact for fact in rivals if ledger.is_current(fact)]
    if len({rivals[fact] for fact in current}) != 1 or (is_past and not ledger.is_fixed(relation)):
        return unsettled("No fact in the library states this or rules it out.", a_few(ledger, head, relation), triple)
    stated, claimed = map(facts.label, rivals[current[0]])
    if not ledger.are_apart(*rivals[current[0]]):
        reason = f"No fact states this, and {stated} and {claimed} need not conflict: one may contain the other."
        return unsettled(reason, current, triple)
    reason = f'The library has {stated}, not {claimed}, and "{relation_label(facts, relation)}" takes one value.'
    return Finding(Verdict.REFUTED, reason, current, triple=triple)


def as_result(
    facts: Facts,
    id: int | str | None,
    claim: str,
    finding: Finding,
    prediction: Prediction | None,
    marks: Sequence[Span] = (),
) -> Result:
    probability, paths = prediction or (None, ())
    reason = finding.reason
    if probability is not None and finding.triple and finding.verdict == Verdict.NOT_ENOUGH_EVIDENCE:
        head, relation, tail = finding.triple
        triple = as_triple(facts.label(head), relation_label(facts, relation), facts.label(tail))
        what, chance = "it" if triple == claim else f'"{triple}"', min(max(probability, 0.01), 0.99)
        reason += f" The other facts give {what} a chance of {chance:.0%}: a prediction, not a record."
    stance = _STANCES.get(finding.verdict, Stance.NEUTRAL)
    quotes = tuple(_quote(facts, fact, stance) for fact in list(dict.fromkeys(finding.facts))[:_QUOTES])
    confidence = round(finding.confidence, 3)
    return Result(
        id, claim, finding.verdict, confidence, reason, quotes, tuple(marks), probability=probability, paths=paths
    )


def is_doubtful(ledger: Ledger, finding: Finding, prediction: Prediction | None) -> bool:
    """A relation that was only counted as taking one value has exceptions, and the paths can point to one."""
    if not (finding.verdict == Verdict.REFUTED and finding.triple and prediction):
        return False
    relation = finding.triple[1]
    return prediction[0] > _LIKELY and not (ledger.is_one_by_nature(relation) or ledger.has_one_head(relation))


def _quote(facts: Facts, fact: Stated, stance: Stance) -> Evidence:
    text, source, head = quoted(facts, fact), facts.sources[fact.file], facts.id(fact.head)
    heads = facts.arrays["heads"]
    return Evidence(
        source=source,
        document=head,
        title=facts.label(fact.head),
        section=None,
        line=fact.number - int(heads.searchsorted(heads.dtype.type(fact.head))),
        page=None,
        url=head if head.startswith(("http://", "https://")) else None,
        date=None,
        text=text,
        stance=stance,
        score=1.0,
        marks=() if stance == Stance.NEUTRAL else spans_of([facts.label(fact.tail)], text)[-1:],
    )
