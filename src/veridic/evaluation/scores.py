"""The measures of FEVER's official scorer, and those of harm and calibration that it lacks."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from veridic.evaluation.fever import Gold, Prediction
from veridic.labels import NEUTRAL, REFUTES

_BINS = 10
_CONFIDENT = 0.9


def score(golds: Sequence[Gold], predictions: Sequence[Prediction]) -> dict[str, float]:
    pairs = list(zip(golds, predictions, strict=True))
    verifiable = [(gold, said) for gold, said in pairs if gold.label != NEUTRAL]
    precision = _mean((_precision(gold, said) for gold, said in verifiable), 1.0)
    recall = _mean(_found(gold, said) or not gold.groups for gold, said in verifiable)
    confident = [said.label == gold.label for gold, said in pairs if said.confidence >= _CONFIDENT]
    miscalibration = sum(abs(said - was) * count for said, was, count in reliability(golds, predictions))
    figures = {
        "label_accuracy": _mean(said.label == gold.label for gold, said in pairs),
        "fever_score": _mean(s.label == g.label and (g.label == NEUTRAL or _found(g, s)) for g, s in pairs),
        "evidence_precision": precision,
        "evidence_recall": recall,
        "evidence_f1": 2 * precision * recall / (precision + recall or 1),
        "wrong_verdicts": _mean(said.label not in (gold.label, NEUTRAL) for gold, said in pairs),
        "false_refutations": _mean(said.label == REFUTES for gold, said in pairs if gold.label != REFUTES),
        "disputed": _mean(said.disputed for said in predictions),
        "confident_share": len(confident) / len(pairs),
        "confident_accuracy": _mean(confident),
        "calibration_error": miscalibration / len(pairs),
    }
    return {name: round(figure, 4) for name, figure in figures.items()}


def reliability(golds: Sequence[Gold], predictions: Sequence[Prediction]) -> list[tuple[float, float, int]]:
    """For each tenth of the confidence scale that is used: the mean confidence, the accuracy and the count."""
    bins: dict[int, list[tuple[float, bool]]] = {}
    for gold, said in zip(golds, predictions, strict=True):
        tenth = min(int(said.confidence * _BINS), _BINS - 1)
        bins.setdefault(tenth, []).append((said.confidence, said.label == gold.label))
    return [
        (round(fmean(c for c, _ in rows), 4), round(fmean(r for _, r in rows), 4), len(rows))
        for _, rows in sorted(bins.items())
    ]


def _found(gold: Gold, said: Prediction) -> bool:
    return any(group.issubset(said.lines) for group in gold.groups)


def _precision(gold: Gold, said: Prediction) -> float:
    return _mean((any(line in group for group in gold.groups) for line in said.lines), 1.0)


def _mean(values: Iterable[float], empty: float = 0.0) -> float:
    return fmean(list(values) or [empty])
