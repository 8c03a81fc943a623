"""The large entailment model."""

import hashlib
from collections.abc import Sequence
from copy import copy
from pathlib import Path
from typing import Self

import numpy as np

from veridic.errors import ModelError
from veridic.labels import NEUTRAL, REFUTES, SUPPORTS, parse_label
from veridic.runtime.adapter import Adapted
from veridic.runtime.arrays import Floats, softmax
from veridic.runtime.checkpoint import Checkpoint
from veridic.runtime.encoder import CrossEncoder, Output
from veridic.runtime.hub import locate
from veridic.text.model import ADAPTER

DEFAULT_JUDGE = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_DEFAULT_FINGERPRINT = "c99903237da5a13a"  # known under any name, and in any folder


def label_columns(checkpoint: Checkpoint) -> list[int]:
    columns = {parse_label(name): int(column) for column, name in checkpoint.config.get("id2label", {}).items()}
    if columns.keys() != {SUPPORTS, REFUTES, NEUTRAL}:
        raise ModelError(
            f"{checkpoint.folder} cannot judge. Name a model labelled entailment, contradiction and neutral."
        )
    return [columns[label] for label in (SUPPORTS, REFUTES, NEUTRAL)]


class Judge:
    def __init__(self, model: str | Path | None = None, trained: Path | None = None) -> None:
        """`trained` is a model's folder. If it has an adapter, that changes the default judge, and no other."""
        checkpoint = locate(model or DEFAULT_JUDGE)
        self._columns = label_columns(checkpoint)
        self.fingerprint = hashlib.sha256(checkpoint["classifier.weight"].tobytes()).hexdigest()[:16]
        if trained and (trained / ADAPTER).exists() and self.fingerprint == _DEFAULT_FINGERPRINT:
            checkpoint = Adapted(checkpoint.folder, trained / ADAPTER)
        self.is_adapted = isinstance(checkpoint, Adapted)
        self.encoder = CrossEncoder(checkpoint, claim_first=False)
        self._heard: dict[tuple[str, str], tuple[Floats, Floats]] | None = None

    def remembering(self) -> Self:
        judge = copy(self)
        judge._heard = {}
        return judge

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> Output:
        heard = {} if self._heard is None else self._heard
        new = [pair for pair in dict.fromkeys(pairs) if pair not in heard]
        logits, features = self.encoder(new, self._decisiveness)
        heard.update(zip(new, zip(logits, features, strict=True), strict=True))
        if len(new) < len(pairs):
            logits, features = map(np.array, zip(*(heard[pair] for pair in pairs), strict=True))
        return Output(logits[:, self._columns], features)

    def _decisiveness(self, logits: Floats) -> Floats:
        return -softmax(logits)[:, self._columns[NEUTRAL]]
