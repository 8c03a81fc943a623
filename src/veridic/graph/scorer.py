"""The chance that a triple is true, and the paths that say so."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from veridic.batching import stream_batches
from veridic.graph.counts import Counter
from veridic.graph.network import Network, chances
from veridic.graph.rules import Rules
from veridic.graph.sieve import Sieve
from veridic.graph.transformer import Labeller, Transformer, heaviest
from veridic.graph.view import View
from veridic.graph.walks import Paths
from veridic.graph.wording import relation_label
from veridic.library.arrays import Ints
from veridic.library.facts import Facts
from veridic.progress import Track, silently
from veridic.records import Edge, GraphPath
from veridic.runtime.arrays import Floats

COUNTS, LABELS_ALONE, JOINED = range(3)  # the columns of `Scores.logits`
BATCH = 1024
_SHOWN = 3


class Fit(NamedTuple):
    """What is learnt from one state of a library's facts, with no PyTorch."""

    rules: Rules
    sieve: Sieve
    networks: list[Network]
    blend: Floats  # a row each for the probability and for the labels alone: weights of the logits, and then a bias


class Scores(NamedTuple):
    logits: Floats
    paths: Paths
    weights: Ints  # of the paths


def views(facts: Facts, triples: Ints) -> Iterator[View]:
    return (View.of(facts.adjacency, triples[start : start + BATCH]) for start in range(0, len(triples), BATCH))


@dataclass(frozen=True)
class Scorer:
    facts: Facts
    fit: Fit
    transformer: Transformer | None

    @cached_property
    def _counter(self) -> Counter:
        return Counter(self.facts, self.fit.rules, self.fit.sieve)

    @cached_property
    def _labeller(self) -> Labeller:
        return Labeller(self.facts)

    def scores(self, view: View) -> Scores:
        features, paths = self._counter(view)
        logits = np.zeros((len(view), 3), np.float32)
        logits[:, COUNTS] = np.mean([network(features, view.steps // 2) for network in self.fit.networks], axis=0)
        if not self.transformer:
            # With no attention to go by, a path weighs what its rule does; its mass breaks ties.
            return Scores(
                logits, paths, np.maximum(*self._counter.confidences(view, paths)) + 1e-3 * np.tanh(paths.mass)
            )
        paths = heaviest(paths)
        logits[:, LABELS_ALONE:], attention = self.transformer(self._labeller(view, paths), features)
        return Scores(logits, paths, attention)

    def logits(self, triples: Ints, track: Track = silently) -> Floats:
        """One batch is counted while the transformer reads another."""
        batches = track(list(views(self.facts, triples)), "Scoring batches of triples")
        scored = stream_batches(lambda batch: [self.scores(view).logits for view in batch], batches, largest=1)
        return np.concatenate([np.empty((0, 3), np.float32), *scored])

    def blended(self, logits: Floats) -> Floats:
        """Two columns: the probability, and what it would be by the labels alone."""
        return chances(logits @ self.fit.blend[:, :-1].T + self.fit.blend[:, -1])

    def predict(self, triples: Ints) -> Iterator[tuple[float, tuple[GraphPath, ...]]]:
        for view in views(self.facts, triples):
            logits, paths, weights = self.scores(view)
            shares = weights / np.bincount(paths.rows, weights)[paths.rows]
            order = np.lexsort((-shares, paths.rows))
            bounds = np.searchsorted(paths.rows, np.arange(len(view) + 1)).tolist()
            for row, probability in enumerate(self.blended(logits)[:, 0].tolist()):
                best = order[bounds[row] : bounds[row + 1]][:_SHOWN].tolist()
                yield round(probability, 4), tuple(self._drawn(view, paths, each, shares[each]) for each in best)

    def _drawn(self, view: View, paths: Paths, path: int, share: float) -> GraphPath:
        facts, row = self.facts, paths.rows[path]
        nodes = [*(node for node in paths.via[path].tolist() if node >= 0), int(view.tails[row])]
        steps = zip(paths.steps[path].tolist(), nodes, strict=False)
        edges = tuple(Edge(relation_label(facts, step // 2), facts.label(node), step % 2 == 0) for step, node in steps)
        return GraphPath(facts.label(int(view.heads[row])), edges, round(float(share), 4))
