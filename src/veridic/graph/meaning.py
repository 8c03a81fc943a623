"""Asks the text engine's models about short sentences."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from veridic.graph.phrases import near_relations
from veridic.labels import REFUTES, SUPPORTS
from veridic.library.index import terms
from veridic.runtime.arrays import Floats, softmax
from veridic.text.engine import Engine

_JUDGE_SURE, _READER_SURE = 0.6, 0.85
_REWORDED, _NEAR_RELATION = 0.9, 0.975  # what a statement needs if it has words that the passage lacks
_BEYOND_DOUBT, _CONVERSE = 0.96, 0.8  # short of the first, it must be a paraphrase, which follows both ways
_MIRROR_ODDS = 3.0
_MOST_READ = 10


class Meaning:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._sure = _JUDGE_SURE if engine.judge else _READER_SURE
        self._chances = lru_cache(maxsize=4096)(self._ask)

    def _ask(self, statement: str, passage: str) -> Floats:
        if not self._engine.fits(statement):
            return np.zeros(3, np.float32)
        return np.asarray(self._engine.insist([(statement, passage)])[0])

    def follows(self, statement: str, passage: str) -> float:
        """The chance, or 0 if it is too low to act on."""
        chance = float(self._chances(statement, passage)[SUPPORTS])
        return chance if chance >= self._sure else 0.0

    def states(self, statement: str, passage: str, mirrored: str | None = None, *, to_refute: bool = False) -> float:
        """The same, for a verdict to rest on. A statement with words of its own must follow almost surely. Models take
        little care over who does what to whom, so the passage must not do much better with its ends `mirrored`."""
        chance, own = self.follows(statement, passage), set(terms(statement)).difference(terms(passage))
        is_near = to_refute or near_relations(statement) - near_relations(passage)
        if not chance or (own and chance < (_NEAR_RELATION if is_near else _REWORDED)):
            return 0.0
        if own and chance < _BEYOND_DOUBT and self.follows(passage, statement) < _CONVERSE:
            return 0.0
        return 0.0 if mirrored and self._is_turned(statement, passage, mirrored) else chance

    def _is_turned(self, statement: str, passage: str, mirrored: str) -> bool:
        if not self._engine.judge:  # the reader is blind to the order of words
            is_same_voice = (" by " in statement) == (" by " in passage)
            return terms(statement) == terms(mirrored if is_same_voice else passage)
        doubt, mirrored_doubt = (1 - self._chances(statement, each)[SUPPORTS] for each in (passage, mirrored))
        return bool(doubt > _MIRROR_ODDS * mirrored_doubt)

    def contradicts(self, statement: str, passage: str) -> bool:
        return bool(self._chances(statement, passage)[REFUTES] >= self._sure)

    def nearest(self, statement: str, passages: Sequence[str], most: int) -> list[str]:
        """The passages that are likeliest to say what the statement does."""
        if len(passages) < 2:
            return list(passages)
        words = set(terms(statement))

        def best(scores: Floats, count: int) -> list[str]:
            """A shared word comes first: the small models miss that "twin" is "twinned"."""
            shared = [len(words.intersection(terms(passage))) for passage in passages]
            return [passages[place] for place in np.lexsort((-scores, np.negative(shared)))[:count]]

        if len(passages) > _MOST_READ:
            passages = best(self._engine.ranker([(statement, each) for each in passages]).logits[:, 0], _MOST_READ)
        chances = softmax(self._engine.reader([(statement, each) for each in passages]).logits[:, 1:])
        return best(chances[:, SUPPORTS], most)
