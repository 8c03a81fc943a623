"""Trains the graph's transformer: on a library's facts and false ones made from them, then on validation triples."""

import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers

from veridic.errors import ModelError
from veridic.graph.counts import Counter
from veridic.graph.examples import NEGATIVES, SPARED_SHARE, Examples, is_spared, own_facts, with_negatives
from veridic.graph.rules import mine_rules
from veridic.graph.scorer import views
from veridic.graph.sieve import Sieve
from veridic.graph.transformer import LABELS, SHIPPED, Labeller, heaviest
from veridic.library.arrays import Ints
from veridic.library.facts import Facts
from veridic.progress import Track
from veridic.runtime.arrays import Floats
from veridic.runtime.checkpoint import Checkpoint
from veridic.training.graph_network import GraphNetwork
from veridic.training.loop import DEVICE, fit

_BATCH = 96
_LEARNING_RATE = 7e-4


@dataclass(frozen=True, slots=True)
class Recipe:
    most_facts: int
    epochs: float = 1.0
    base: str | None = None  # a graph model, or a BERT; by default the shipped model
    seed: int = 0


class _Lessons(NamedTuple):
    labels: list[list[str]]
    counts: Floats
    truths: Ints


def train_transformer(facts: Facts, validation: Examples, recipe: Recipe, output: Path, track: Track) -> None:
    own = own_facts(facts, recipe.most_facts, spared=False, seed=recipe.seed)
    if not len(own):
        raise ModelError("The library has too few facts between entities to train on. Add more, or use --counts-only.")
    given = validation.take(~is_spared(facts, validation.triples))
    lessons = _lessons(facts, own, given, validation.triples[validation.truths], recipe.seed, track)
    random, own_count = np.random.default_rng(recipe.seed), len(lessons.truths) - len(given.truths)
    rounds = [random.permutation(own_count) for _ in range(int(np.ceil(recipe.epochs)))]
    order = np.concatenate(rounds)[: int(np.ceil(recipe.epochs * own_count))]
    # The validation triples come last, because they show what will be asked.
    order = np.r_[order, *(own_count + random.permutation(len(given.truths)) for _ in range(2))]

    with tempfile.TemporaryDirectory() as scratch:
        network = starting_network(recipe.base, lessons.counts, recipe.seed, Path(scratch))

        def loss(batch: Ints) -> torch.Tensor:
            logits = network([lessons.labels[row] for row in batch], lessons.counts[batch])
            truths = torch.from_numpy(lessons.truths[batch]).to(DEVICE).float()
            return torch.nn.functional.binary_cross_entropy_with_logits(logits, truths[:, None].expand_as(logits))

        batches = np.array_split(order, -(-len(order) // _BATCH))
        fit(network, batches, loss, _LEARNING_RATE, Path(scratch, "transformer.state"), recipe.seed, track)
        network.export(output)


def _lessons(facts: Facts, own: Ints, given: Examples, truths: Ints, seed: int, track: Track) -> _Lessons:
    """The facts go in parts, each with rules that were mined without it."""
    graph, labeller, sieve = facts.adjacency, Labeller(facts), Sieve.of(facts.adjacency)
    parts = np.array_split(own, int(np.ceil(len(own) * 2 * SPARED_SHARE / len(graph.steps))))
    labels, counts, answers = [], [], list[Ints]()

    def add(examples: Examples, counter: Counter) -> None:
        for view in views(facts, examples.triples):
            features, paths = counter(view)
            labels.extend(labeller(view, heaviest(paths)))
            counts.append(features)
        answers.append(examples.truths)

    for part in track([part for part in parts if len(part)], f"Making {NEGATIVES} false triples a fact"):
        counter = Counter(facts, mine_rules(graph, part, seed), sieve)
        add(with_negatives(graph, part, truths, seed), counter)
    add(given, counter)
    return _Lessons(labels, np.concatenate(counts), np.concatenate(answers))


def _copy_bert(name: str, folder: Path, *, is_cached: bool) -> None:
    """A plain BERT has no classifier, and may have only a list of words for its tokeniser."""
    options: dict[str, Any] = {"local_files_only": is_cached}
    tokeniser = transformers.AutoTokenizer.from_pretrained(name, **options)
    if len(tokeniser) <= len(tokeniser.all_special_tokens):
        raise OSError("it has no vocabulary")
    transformers.BertForSequenceClassification.from_pretrained(name, num_labels=1, **options).save_pretrained(folder)
    tokeniser.save_pretrained(folder)


def starting_network(base: str | None, counts: Floats, seed: int, scratch: Path) -> GraphNetwork:
    folder = SHIPPED if base is None else Path(base)
    if (folder / LABELS).is_dir():
        network = GraphNetwork(Checkpoint(folder / LABELS), counts, seed)
        network.restore(folder)
        return network
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    torch.manual_seed(seed)
    try:
        try:
            _copy_bert(str(base), scratch, is_cached=True)  # or the hub would be asked even about a cached model
        except (OSError, ValueError):
            _copy_bert(str(base), scratch, is_cached=False)
    except (OSError, ValueError) as error:
        raise ModelError(f"Cannot load {base} ({error}). Name a BERT, or a folder that --output wrote.") from error
    return GraphNetwork(Checkpoint(scratch), counts, seed)
