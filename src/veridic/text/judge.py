"""The large entailment model."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from veridic.errors import ModelError
from veridic.labels import NEUTRAL, REFUTES, SUPPORTS, parse_label
from veridic.runtime.arrays import Floats, softmax
from veridic.runtime.encoder import CrossEncoder, Output
from veridic.runtime.hub import locate

DEFAULT_JUDGE = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"


class Judge:
    def __init__(self, model: str | Path | None = None) -> None:
        model = model or DEFAULT_JUDGE
        checkpoint = locate(model)
        columns = {parse_label(name): int(column) for column, name in checkpoint.config.get("id2label", {}).items()}
        if columns.keys() != {SUPPORTS, REFUTES, NEUTRAL}:
            raise ModelError(f"{model} cannot judge. Name a model labelled entailment, contradiction and neutral.")
        self._columns = [columns[label] for label in (SUPPORTS, REFUTES, NEUTRAL)]
        self.fingerprint = hashlib.sha256(checkpoint["classifier.weight"].tobytes()).hexdigest()[:16]
        self.encoder = CrossEncoder(checkpoint, claim_first=False)

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> Output:
        logits, features = self.encoder(pairs, self._decisiveness)
        return Output(logits[:, self._columns], features)

    def _decisiveness(self, logits: Floats) -> Floats:
        return -softmax(logits)[:, self._columns[NEUTRAL]]
