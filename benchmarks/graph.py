"""Triples a second with the full graph model, against the same model in eager PyTorch with no label cached.

python benchmarks/graph.py LIBRARY TRUE_TRIPLES FALSE_TRIPLES

The library's own transformer is used, or else the shipped one. Both sides find paths and count with the same code,
in batches, and Veridic's cache starts empty. Veridic overlaps its batches, as `check --triples` does; PyTorch spreads
each one over the cores.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import torch

import veridic
from veridic.graph import store
from veridic.graph.counts import Counter
from veridic.graph.scorer import JOINED, Scorer, views
from veridic.graph.transformer import SHIPPED, Labeller, Transformer, heaviest
from veridic.graph.triples import read_examples
from veridic.training.graph import starting_network

OURS, PEERS, PEER_BATCH = 20_000, 2_048, 64

snapshot = veridic.Library(sys.argv[1]).snapshot()
facts, folder = snapshot.facts, snapshot.models.get(store.TRANSFORMER, SHIPPED)
examples = read_examples(facts, Path(sys.argv[2]), Path(sys.argv[3]))
triples = np.random.default_rng(0).permutation(examples.triples[examples.is_known])[:OURS]
fit = store.open_scorer(snapshot, facts).fit
counter, labeller = Counter(facts, fit.rules, fit.sieve), Labeller(facts)
scorer = Scorer(facts, fit, Transformer(folder))
scorer.scores(next(views(facts, triples[:1])))  # loads the model
with tempfile.TemporaryDirectory() as scratch:
    network = starting_network(str(folder), counter(next(views(facts, triples)))[0], 0, Path(scratch)).eval()


def ours(chosen):
    return scorer.logits(chosen)[:, JOINED]


def peers(chosen):
    return np.concatenate([eager(view) for view in views(facts, chosen)])


@torch.inference_mode()
def eager(view):
    counts, paths = counter(view)
    rows = labeller(view, heaviest(paths))
    parts = (slice(start, start + PEER_BATCH) for start in range(0, len(rows), PEER_BATCH))
    return torch.cat([network(rows[part], counts[part], shared=False)[:, 1] for part in parts]).numpy()


def timed(score, chosen):
    wall, processor = time.perf_counter(), time.process_time()
    logits = score(chosen)
    return logits, len(chosen) / (time.perf_counter() - wall), len(chosen) / (time.process_time() - processor)


(own, *speeds), (peer, *peer_speeds) = timed(ours, triples), timed(peers, triples[:PEERS])
figures = {
    "triples_per_second": round(speeds[0]),
    "pytorch_triples_per_second": round(peer_speeds[0]),
    "ratio": round(speeds[0] / peer_speeds[0], 1),
    "ratio_by_processor_time": round(speeds[1] / peer_speeds[1], 1),
    "same_side": round(float(((own[: len(peer)] > 0) == (peer > 0)).mean()), 4),
}
print(json.dumps(figures))
