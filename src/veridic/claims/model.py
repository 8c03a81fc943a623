"""One small network that says how much a sentence matters, what kind it is, and how its words hang together."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import numpy as np

from veridic.errors import ModelError, refuse_newer
from veridic.language.code import CODE_WORD
from veridic.language.syntax import Tree, Word, find_words
from veridic.records import Skip
from veridic.runtime.arrays import Floats, softmax
from veridic.runtime.checkpoint import Checkpoint
from veridic.runtime.encoder import WordEncoder

SHIPPED = Path(__file__).parent.parent / "weights" / "claims"
FORMAT = 1
WORTH = ("not factual", "unimportant", "check-worthy")  # ClaimBuster's classes
KINDS = ("assertion", Skip.OPINION.value, Skip.GREETING.value, Skip.REFUSAL.value, Skip.HEADING.value)
ARC_WIDTH = 96
REACH = 24  # words: a head any further away is just far
LONGEST = 120  # words: a longer sentence is not parsed
_NAME = "Linux"  # the model has met no code, so it reads a name in its place


@dataclass(frozen=True)
class Labels:
    tags: Sequence[str]
    entities: Sequence[str]
    relations: Sequence[str]

    @property
    def widths(self) -> list[int]:
        """Of a word's outputs: its tag, its entity, its relation as a dependant and as a head, the head that it seeks,
        what it offers as one, and how far away it looks."""
        relations = len(self.relations)
        return [len(self.tags), len(self.entities), relations, relations, ARC_WIDTH, ARC_WIDTH, 2 * REACH + 1]


def distances(length: int) -> np.ndarray:
    """For each word and each possible head, the column of their distance."""
    places = np.arange(length)
    return np.asarray(np.clip(places[None] - places[:, None], -REACH, REACH) + REACH)


@dataclass(frozen=True, slots=True)
class Analysis:
    tree: Tree  # with no words, if the sentence is too long
    worth: Floats  # a chance for each of WORTH
    kinds: Floats  # and for each of KINDS


class SentenceModel:
    def __init__(self, folder: Path = SHIPPED) -> None:
        checkpoint = Checkpoint(folder)
        stated = checkpoint.config.get("claims", {})
        if not isinstance(stated.get("format"), int):
            raise ModelError(f"{folder} holds no claims model. Name a folder that `veridic train claims` wrote.")
        refuse_newer(f"The model in {folder}", stated["format"], FORMAT, ModelError)
        self._labels = Labels(**stated["labels"])
        self._encoder = WordEncoder(checkpoint)

    def __call__(self, sentences: Sequence[str]) -> list[Analysis]:
        found = [find_words(sentence) for sentence in sentences]
        words = [[_NAME if _is_code(word) else word[0] for word in each[: LONGEST + 1]] for each in found]
        return [
            Analysis(self._tree(sentence, each, rows), *map(softmax, np.split(logits, [len(WORTH)])))
            for sentence, each, (logits, rows) in zip(sentences, found, self._encoder(words), strict=True)
        ]

    def _tree(self, sentence: str, found: list[re.Match[str]], rows: Floats | None) -> Tree:
        if rows is None or not 0 < len(rows) <= LONGEST:
            return Tree(sentence, ())
        labels = self._labels
        tags, entities, below, above, sought, offered, near = np.split(rows, list(accumulate(labels.widths))[:-1], 1)
        arcs = softmax(sought @ offered.T * ARC_WIDTH**-0.5 + np.take_along_axis(near, distances(len(rows)), 1))
        heads = _best_heads(arcs)
        tags, relations = softmax(tags), softmax(below + above[heads])
        columns = (
            [labels.tags[tag] for tag in tags.argmax(1)],
            [labels.entities[entity] for entity in entities.argmax(1)],
            heads,
            [labels.relations[relation] for relation in relations.argmax(1)],
            (arcs[range(len(rows)), heads] * relations.max(1)).tolist(),
            tags.max(1).tolist(),
        )
        return Tree(sentence, [Word(word[0], word.start(), *rest) for word, *rest in zip(found, *columns, strict=True)])


def _is_code(word: re.Match[str]) -> bool:
    return bool(CODE_WORD.fullmatch(word[0]))


def _best_heads(arcs: Floats) -> list[int]:
    """Grow a tree from the likeliest root, each time by the likeliest arc into it."""
    root = int(arcs.diagonal().argmax())
    heads, best = np.full(len(arcs), root), arcs[:, root].copy()
    outside = np.arange(len(arcs)) != root
    while outside.any():
        joined = int(np.where(outside, best, -1).argmax())
        outside[joined] = False
        better = outside & (arcs[:, joined] > best)
        heads[better], best[better] = joined, arcs[better, joined]
    return [int(head) for head in heads]
