"""The rules that turn a case's chances into a label."""

from collections.abc import Iterable
from typing import NamedTuple

from veridic.labels import NEUTRAL, REFUTES, SUPPORTS
from veridic.library.index import terms
from veridic.runtime.arrays import Floats, softmax
from veridic.text.case import Case
from veridic.text.subject import subject

_LEAST = {SUPPORTS: 0.5, REFUTES: 0.57}
_ON_POINT = -2.0  # the reader's relevance logit
_SEEN = 0.36  # above an even three-way split
_SURE = 0.85
_SAME_WORDS = 0.5  # the reader undervalues a table's rows, so sharing most of the claim's words counts too


class Grounds(NamedTuple):
    """What a verdict must answer to, whatever its chances."""

    absent: bool  # the evidence is about another subject or time
    found: int  # by arithmetic
    read: frozenset[int]  # the sides that the reader sees in the best sentence
    silent: bool  # the nearest sentence is off the point, or is a plan, a rumour or a question: that is no denial


def grounds(case: Case) -> Grounds:
    found = case.finding.label if case.finding else NEUTRAL
    best = next(iter(case.read()), None)
    if best is None or best.reading is None:
        return Grounds(case.absent is not None, found, frozenset(), silent=True)
    off_point = bool(best.reading[0] < _ON_POINT) and best.overlap < _SAME_WORDS
    read = frozenset(_seen(best.reading[1:]))
    return Grounds(case.absent is not None, found, read, off_point or nearest_is_aside(case))


def _seen(logits: Floats) -> list[int]:
    return [side for side, chance in enumerate(softmax(logits)) if chance > _SEEN]


def label(chances: Floats, grounds: Grounds, judgements: Iterable[Floats]) -> int:
    """Benchmarks reward guessing from silence. So besides being likely, a verdict needs a model that has read it in
    the evidence (the judge, if that was asked), and may not go against arithmetic."""
    side = SUPPORTS if chances[SUPPORTS] >= chances[REFUTES] else REFUTES
    hearings = list(judgements)
    witnesses = {grounds.found}.union(*map(_seen, hearings)) | (frozenset() if hearings else grounds.read)
    allowed = side in witnesses and grounds.found in (side, NEUTRAL) and not grounds.absent
    # A second hearing adds sentences on look-alikes, whose other values can pass for a denial.
    was_supported = any(first.argmax() == SUPPORTS for first in hearings[:1]) and grounds.found != REFUTES
    if side == REFUTES and (grounds.silent or was_supported):
        return NEUTRAL
    return side if allowed and chances[side] > _LEAST[side] else NEUTRAL


def said(case: Case) -> int:
    return label(case.chances, grounds(case), case.judgements)


def refutes_weakly(case: Case) -> bool:
    """The reader alone may refute only where it is sure, and the sentence itself names the claim's subject."""
    if case.chances.argmax() != REFUTES or case.finding or not (read := case.read()):
        return False
    assert read[0].reading is not None
    is_named = not (name := subject(case.text)) or not set(terms(name)).isdisjoint(terms(read[0].text))
    return not (is_named and softmax(read[0].reading[1:])[REFUTES] > _SURE)


def nearest_is_aside(case: Case) -> bool:
    return bool(case.aside) and all(case.aside[0].overlap > candidate.overlap for candidate in case.pool)
