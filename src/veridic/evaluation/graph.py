"""Measures of the graph's probabilities."""

import time

import numpy as np

from veridic.graph.examples import Examples
from veridic.graph.network import chances
from veridic.graph.scorer import COUNTS, Scorer
from veridic.library.arrays import Ints
from veridic.progress import Track


def average_precision(truths: Ints, scores: Ints) -> float:
    """Over one global ranking. Equal scores share a rank, so the order of the files cannot help."""
    _, ranks = np.unique(-scores, return_inverse=True)
    hits, sizes = np.bincount(ranks, truths), np.bincount(ranks)
    return float((hits * hits.cumsum() / sizes.cumsum()).sum() / hits.sum())


def evaluate_triples(scorer: Scorer, examples: Examples, track: Track) -> dict[str, object]:
    """A triple with a part that the library lacks has a probability of 0."""
    known, started = examples.is_known, time.perf_counter()
    logits = scorer.logits(examples.triples[known], track)
    seconds, blended = time.perf_counter() - started, scorer.blended(logits)
    figures: dict[str, object] = {"triples": len(known), "not_in_library": int((~known).sum())}
    parts = {"counts_": chances(logits[:, COUNTS]), "labels_": blended[:, 1]} if scorer.transformer else {}
    for part, found in {"": blended[:, 0], **parts}.items():
        scores = np.zeros(len(known))
        scores[known] = found
        figures[f"{part}ap" if part else "average_precision"] = round(
            100 * average_precision(examples.truths, scores), 1
        )
        figures[f"{part}accuracy"] = round(100 * float(((scores > 0.5) == examples.truths).mean()), 1)
    return figures | {"triples_per_second": round(known.sum() / seconds)}
