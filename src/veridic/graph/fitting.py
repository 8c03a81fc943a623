"""Fits the counts to a library's facts, and weighs them against the transformer. It takes seconds."""

import copy
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from veridic.graph.counts import Counter
from veridic.graph.examples import Examples, is_spared, own_facts, with_negatives
from veridic.graph.network import Network, chances
from veridic.graph.rules import mine_rules
from veridic.graph.scorer import LABELS_ALONE, Fit, Scorer, views
from veridic.graph.sieve import Sieve
from veridic.graph.transformer import SHIPPED, Transformer
from veridic.library.arrays import Ints
from veridic.library.facts import Facts
from veridic.runtime.arrays import Floats

GENERAL = "counts.safetensors"  # beside a model: its graph's network, for a library that is too small to fit its own
NO_EXAMPLES = Examples(np.empty((0, 3), np.int64), np.empty(0, bool))
_OWN_FACTS, _FEWEST_FACTS = 4000, 100
_MOST_BLENDED = 8000
_NETWORKS = 3
_COUNTS_ONLY = np.array([[1, 0, 0, 0], [0, 1, 0, 0]], np.float32)


def fit(facts: Facts, validation: Examples, transformer: Transformer | None, seed: int = 0) -> Fit:
    """First to the library's own facts, and then to the validation triples, if there are any."""
    graph, relations = facts.adjacency, facts.adjacency.step_count // 2
    spared = own_facts(facts, _OWN_FACTS, spared=True, seed=seed)
    has_enough = len(spared) >= _FEWEST_FACTS
    rules, sieve = mine_rules(graph, spared if has_enough else spared[:0], seed), Sieve.of(graph)
    counter = Counter(facts, rules, sieve)

    def counted(examples: Examples) -> Floats:
        return np.concatenate([counter(view)[0] for view in views(facts, examples.triples)])

    if has_enough:
        examples = with_negatives(graph, spared, validation.triples[validation.truths], seed)
        features = counted(examples)
        start = Network.start(features, relations, seed)
    else:
        examples, start = NO_EXAMPLES, Network.general(load_file(SHIPPED / GENERAL), relations)
    if len(validation.truths):
        start = _tuned(start, features, examples, seed) if has_enough else start
        examples, features = validation, counted(validation)
    if not len(examples.truths):
        # Another graph's network is too sure of itself here.
        return Fit(rules, sieve, [start], _COUNTS_ONLY / np.float32(2))
    networks = [_tuned(start, features, examples, seed + n) for n in range(_NETWORKS if examples is validation else 1)]
    if not transformer:
        return Fit(rules, sieve, networks, _COUNTS_ONLY)
    # The blend is fitted on examples that neither side has seen.
    unseen = is_spared(facts, examples.triples) if examples is validation else np.arange(len(features)) % 3 == 0
    held, trial = examples.take(np.flatnonzero(unseen)[:: unseen.sum() // _MOST_BLENDED + 1]), [start]
    if not unseen.all():
        trial = [_tuned(start, features[~unseen], examples.take(~unseen), seed + n) for n in range(len(networks))]
    scorer = Scorer(facts, Fit(rules, sieve, trial, _COUNTS_ONLY), transformer)
    logits = scorer.logits(held.triples)
    alone = logits * (np.arange(3) == LABELS_ALONE)
    blend = [
        _regression(inputs, held.truths, prior) for inputs, prior in zip((logits, alone), _COUNTS_ONLY, strict=True)
    ]
    return Fit(rules, sieve, networks, np.array(blend, np.float32))


def _tuned(start: Network, features: Floats, examples: Examples, seed: int) -> Network:
    network, epochs = copy.deepcopy(start), float(np.clip(150_000 / len(features), 8, 25))
    network.fit(features, examples.triples[:, 1], examples.truths, epochs, 5e-3, seed)
    return network


def _regression(inputs: Floats, truths: Ints, prior: Floats) -> Floats:
    """Logistic, and drawn to the prior where examples are few. Each step is Newton's with the greatest curvature that
    the loss can have, so it cannot overshoot."""
    inputs, weights = np.c_[inputs, np.ones(len(inputs))], prior.astype(np.float64)
    pull = 5.0
    curvature = inputs.T @ inputs / 4 + pull * np.eye(len(prior))
    for _ in range(300):
        gradient = inputs.T @ (chances(inputs @ weights) - truths) + pull * (weights - prior)
        weights -= np.linalg.solve(curvature, gradient)
    return weights.astype(np.float32)


def save_general(facts: Facts, folder: Path, seed: int) -> None:
    (network,) = fit(facts, NO_EXAMPLES, None, seed).networks
    (folder / GENERAL).write_bytes(save(Network.general(network.weights, 0).weights))
