"""Trains variants of EMBA briefly, from one seed on the same batches, and scores each on dev claims.

python benchmarks/emba_ablations.py TRAIN DOCUMENTS DEV LIBRARY WORK [VARIANT...]
"""

import argparse
import json
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import nn
from torch.nn import functional

import veridic
from veridic.emba.pages import capped, linked_sentences, shown
from veridic.evaluation.fever import CITED, Prediction, line, read_gold
from veridic.evaluation.scores import score
from veridic.labels import NEUTRAL
from veridic.progress import silently
from veridic.runtime.hub import locate
from veridic.training.emba.examples import Example
from veridic.training.emba.layers import WIDTH, tensor
from veridic.training.emba.network import ALPHA, Network
from veridic.training.emba.run import Recipe, cached_examples, lessons, train
from veridic.training.emba.vectors import model_vectors
from veridic.training.loop import DEVICE


class FixedWeight(Network):
    """The paper's loss. Each of the variants below changes one thing more."""

    def weighed(self, selecting, judging):
        return selecting + ALPHA * judging


class Stance(FixedWeight):
    """Each sentence supports, refutes or is unrelated. The selected ones' stances are added to the verdict."""

    def __init__(self, *given):
        super().__init__(*given)
        self.stance = nn.Linear(2 * WIDTH, 3)

    def forward(self, batch):
        output = super().forward(batch)
        sizes = [len(each.lengths) for each in batch]
        parts = zip(output.selection.split(sizes), self.stance(output.sentences).float().split(sizes), strict=True)
        return output._replace(verdict=output.verdict + torch.stack([s.softmax(0) @ stances for s, stances in parts]))

    def joint_loss(self, output, is_evidence, labels, batch):
        sizes = tensor(np.array([len(lesson.encoded.lengths) for lesson in batch]))
        stances = labels.repeat_interleave(sizes).where(is_evidence, NEUTRAL)
        error = functional.cross_entropy(self.stance(output.sentences).float(), stances)
        return super().joint_loss(output, is_evidence, labels, batch) + error


class Plain(FixedWeight):
    """As in the paper: no marks for the same word or for a title, and attention that ignores the selection."""

    def forward(self, batch):
        return super().forward([each._replace(roles=np.zeros_like(each.roles)) for each in batch])

    def same_words(self, claim_rows, page_rows):
        return torch.zeros_like(super().same_words(claim_rows, page_rows))

    def prior(self, selection):
        return torch.zeros_like(selection)


VARIANTS = {"shipped": Network, "fixed-weight": FixedWeight, "stance": Stance, "plain": Plain}


@torch.no_grad()
def measure(network, dev):
    network.eval()
    signals, cited = [], []
    for start in range(0, len(dev), 32):
        batch = dev[start : start + 32]
        with torch.autocast(DEVICE.type, torch.bfloat16):
            output = network([lesson.encoded for _, _, lesson in batch])
        selections = output.selection.split([len(pool) for _, pool, _ in batch])
        for (_, pool, _), verdict, selection in zip(batch, output.verdict, selections, strict=True):
            signals.append([*verdict.tolist(), float(selection.max())])
            best = [pool[row] for row in selection.argsort(descending=True)[:CITED]]
            cited.append(tuple(line(c.document.id, c.sentence.line) for c in best))
    golds = [gold for gold, _, _ in dev]
    labels = [gold.label for gold in golds]
    chances = LogisticRegression().fit(signals, labels).predict_proba(signals)
    said = [Prediction(None, int(c.argmax()), lines, c.max()) for c, lines in zip(chances, cited, strict=True)]
    figures = score(golds, said)
    log_loss = round(float(-np.log(chances[np.arange(len(dev)), labels]).mean()), 3)
    return {name: figures[name] for name in ("label_accuracy", "fever_score", "evidence_recall")} | {"loss": log_loss}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("train", "documents", "dev", "library", "work"):
        parser.add_argument(name, type=Path)
    parser.add_argument("variants", nargs="*", default=list(VARIANTS))
    parser.add_argument("--examples", type=int, default=9600)
    parser.add_argument("--first", type=int, default=1500)
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    (examples,) = cached_examples(Recipe([given.train], [given.documents]), given.work / "examples.jsonl", silently)
    recipe = Recipe([given.train], epochs=given.examples / len(examples))
    library = veridic.Library(given.library).snapshot()
    golds = islice(read_gold(given.dev), given.first)
    pools = {gold: pool for gold in golds if (pool := capped(linked_sentences(gold.claim.text, library)))}
    held_out = [Example(gold.claim.text, gold.label, [], list(map(shown, pool))) for gold, pool in pools.items()]
    vectors = model_vectors(locate(recipe.base))
    lexicon, (taught, tested) = lessons([examples, held_out], vectors)
    dev = sorted(zip(pools, pools.values(), tested, strict=True), key=lambda row: len(row[2].encoded.pages))
    for name in given.variants:
        torch.manual_seed(recipe.seed)
        network = VARIANTS[name](vectors.table, lexicon)
        train(network, [taught], recipe, given.work / f"{name}-{given.examples}.safetensors", silently)
        print(json.dumps({"variant": name, **measure(network, dev)}), flush=True)


if __name__ == "__main__":
    main()
