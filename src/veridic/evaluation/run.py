"""Runs a checker over a benchmark's claims."""

import sys
import time
from collections.abc import Sequence

from veridic.batching import stream_batches
from veridic.checker import Checker
from veridic.claims.admission import admit
from veridic.evaluation.fever import Gold, Prediction, predict
from veridic.evaluation.scores import reliability, score
from veridic.library.index import Snapshot
from veridic.progress import Track, silently
from veridic.records import Rejected
from veridic.text.pipeline import Pipeline


def evaluate(
    checker: Checker, golds: Sequence[Gold], track: Track = silently
) -> tuple[dict[str, object], list[Prediction]]:
    """The figures and the predictions. Loading is outside the speed, and unlabelled claims get no scores."""
    checker.load()
    started, busy, before = time.perf_counter(), time.process_time(), checker.seconds
    predictions, rejected = [], 0
    for _, result in zip(track(golds, "Checking"), checker.check_many(gold.claim for gold in golds), strict=True):
        rejected += isinstance(result, Rejected)
        predictions.append(predict(result))
    seconds = time.perf_counter() - started
    stages = {model: spent - before[model] for model, spent in checker.seconds.items()}
    stages["search_and_rest"] = time.process_time() - busy - sum(stages.values())
    figures: dict[str, object] = {
        "claims": len(golds),
        "not_checked": rejected,
        **(score(golds, predictions) if golds[0].label is not None else {}),
        "claims_per_s": round(len(golds) / seconds, 2),
        "peak_mb": _peak_mb(),
        "cpu_ms_per_claim": {stage: round(1000 * spent / len(golds), 1) for stage, spent in stages.items()},
    }
    if golds[0].label is not None:
        figures["reliability"] = reliability(golds, predictions)
    return figures, predictions


def evaluate_pairs(
    rows: Sequence[tuple[Gold, Snapshot]], pipeline: Pipeline, track: Track = silently
) -> dict[str, object]:
    results = stream_batches(pipeline, ((admit(gold.claim, 0), passage) for gold, passage in track(rows, "Checking")))
    figures = score([gold for gold, _ in rows], [predict(result) for result in results])
    return {"claims": len(rows)} | {
        name: x for name, x in figures.items() if not name.startswith(("evidence", "fever"))
    }


def _peak_mb() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
