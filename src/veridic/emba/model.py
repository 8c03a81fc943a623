"""A trained EMBA's folder, run without PyTorch."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from veridic.emba.words import Lexicon, Titled, padded
from veridic.errors import ModelError
from veridic.runtime.arrays import Floats, softmax
from veridic.runtime.cache import converted
from veridic.runtime.checkpoint import Checkpoint
from veridic.runtime.session import Inputs, Session
from veridic.runtime.tokeniser import read_tokeniser
from veridic.text.model import SHIPPED as _WEIGHTS

NAME, FORMAT = "emba", 1
SHIPPED = _WEIGHTS / NAME
CALIBRATION = "calibration"
_SETTINGS = {"vectors": str, "vocab_size": int, "vector_size": int}


class Reading(NamedTuple):
    verdict: Floats  # the three labels' logits
    selection: Floats  # a logit for each sentence
    attention: list[Floats]  # for each sentence, that of each word of the claim on each of its words


class Model:
    def __init__(self, folder: Path, *, quantised: bool = True) -> None:
        self._checkpoint = Checkpoint(folder)
        self._checkpoint.require(NAME, FORMAT, "veridic train emba")
        if not all(isinstance(self._checkpoint.config.get(key), kind) for key, kind in _SETTINGS.items()):
            raise ModelError(f"The configuration in {folder} is damaged. Get the model again, or train it again.")
        self.session = Session(converted(self._checkpoint, quantised, NAME))
        self.tokeniser = read_tokeniser(folder)

    def __call__(self, cases: Sequence[tuple[str, Sequence[Titled]]]) -> list[Reading]:
        """Each claim is run alone with its sentences, so no other claim can change its reading."""
        inputs = [self._inputs(claim, sentences) for claim, sentences in cases]
        readings = []
        for given, (verdict, selection, attention) in zip(inputs, self.session(Reading._fields, inputs), strict=True):
            grid = attention.reshape(-1, *given["pages"].shape)
            readings.append(Reading(verdict, selection, [grid[:, :n, s] for s, n in enumerate(given["lengths"])]))
        return readings

    def chances(self, signals: Floats) -> Floats:
        weight, bias = self._calibration
        return softmax(weight @ signals + bias)

    def knows(self, word: str) -> bool:
        return self.tokeniser.token_to_id(word) is not None

    @cached_property
    def _calibration(self) -> tuple[Floats, Floats]:
        return self._checkpoint[f"{CALIBRATION}.weight"], self._checkpoint[f"{CALIBRATION}.bias"]

    def _inputs(self, claim: str, sentences: Sequence[Titled]) -> Inputs:
        lexicon = Lexicon([claim, *(sentence.text for sentence in sentences)], self.tokeniser)
        encoded = lexicon.encode(claim, sentences)
        ends = np.cumsum(encoded.lengths)[:-1]
        pages = padded(np.split(encoded.pages, ends), -1).T
        return {
            "pieces": lexicon.pieces,
            "letters": lexicon.letters,
            "claim": encoded.claim[:, None],
            "pages": pages,
            "roles": padded(np.split(encoded.roles, ends)).T,
            "lengths": encoded.lengths.astype(np.int32),
            "same": lexicon.same(encoded.claim, pages.ravel()).astype(np.float32),
        }
