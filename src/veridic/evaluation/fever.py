"""FEVER's formats for claims and predictions."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from veridic.errors import SourceError
from veridic.labels import FEVER_LABELS, NEUTRAL, REFUTES, SUPPORTS, parse_label
from veridic.records import Claim, Evidence, Rejected, Result, Stance, Verdict
from veridic.sources.rows import read_records

Line = tuple[str, int]
CITED = 5  # the scorer reads no further
_LABELS = {Verdict.SUPPORTED: SUPPORTS, Verdict.REFUTED: REFUTES, Verdict.NOT_ENOUGH_EVIDENCE: NEUTRAL}


def line(page: str, number: int) -> Line:
    """FEVER's pages spell their ids in NFC, and its claims often in NFD."""
    return unicodedata.normalize("NFC", page), int(number)


@dataclass(frozen=True, slots=True)
class Gold:
    claim: Claim
    label: int | None  # None in a blind test set
    groups: tuple[frozenset[Line], ...]  # any one of them, whole, decides the claim


@dataclass(frozen=True, slots=True)
class Prediction:
    id: int | str | None
    label: int
    lines: tuple[Line, ...]
    confidence: float
    disputed: bool = False

    def as_row(self) -> dict[str, Any]:
        return {"id": self.id, "predicted_label": FEVER_LABELS[self.label], "predicted_evidence": self.lines}


def read_gold(path: Path) -> Iterator[Gold]:
    for number, row in enumerate(read_records(path), 1):
        label = parse_label(row.get("label"))
        try:
            if not isinstance(row["claim"], str) or (label is None and row.get("label")):
                raise ValueError
            groups = [
                frozenset(line(page, sentence) for _, _, page, sentence in group if page is not None)
                for group in row.get("evidence") or ()
            ]
        except (KeyError, OverflowError, TypeError, ValueError) as error:
            raise SourceError(
                f"Row {number} of {path} is not in FEVER's format. It needs a claim and, if labelled, a label "
                "(SUPPORTS, REFUTES or NOT ENOUGH INFO) and evidence in groups of [_, _, page, line]."
            ) from error
        yield Gold(Claim(row["claim"], row.get("id", number)), label, tuple(filter(None, groups)))


def predict(result: Result | Rejected) -> Prediction:
    """A claim that could not be checked counts as an abstention, so that no claim leaves the score."""
    if isinstance(result, Rejected):
        return Prediction(result.id, NEUTRAL, (), 0.0)
    lines = tuple(dict.fromkeys(map(_cite, result.evidence)))[:CITED]
    if result.verdict == Verdict.DISPUTED:  # it counts as its stronger side, which is quoted first
        side = SUPPORTS if result.evidence[0].stance == Stance.SUPPORTS else REFUTES
        return Prediction(result.id, side, lines, result.confidence, disputed=True)
    return Prediction(result.id, _LABELS[result.verdict], lines, result.confidence)


def _cite(evidence: Evidence) -> Line:
    return line(evidence.document or evidence.title, evidence.line)
