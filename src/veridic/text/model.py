"""A trained model's folder: a ranker, a reader, and the fitted decision that weighs their outputs and the judge's."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from veridic.errors import ModelError, refuse_newer
from veridic.runtime.arrays import Floats, softmax
from veridic.runtime.encoder import Output

FORMAT = 2
SHIPPED = Path(__file__).parent.parent / "weights"
READER, RANKER, _STAMP, _WEIGHTS = "reader", "ranker", "veridic-model.json", "decision.safetensors"
ADAPTER = "judge.safetensors"  # since format 2
HEAD = "head"


@dataclass(frozen=True)
class Decision:
    judge: str  # the fingerprint of the judge that the head was fitted on
    gates: dict[str, dict[str, float]]  # by effort and step, the confidence that settles a claim
    weights: dict[str, Floats]

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            stamp = json.loads((folder / _STAMP).read_bytes())
            refuse_newer(f"The model in {folder}", stamp["format"], FORMAT, ModelError)
            if stamp["format"] > 1:
                (folder / ADAPTER).stat()  # without it, the head would be fed by another judge than it was fitted on
            return cls(stamp["judge"], stamp["gates"], load_file(folder / _WEIGHTS))
        except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
            raise ModelError(
                f"{folder} holds no whole Veridic model ({error}). Name a folder that `veridic train reader` wrote."
            ) from error

    def save(self, folder: Path) -> None:
        weights, stamp = folder / f"{_WEIGHTS}.partial", folder / f"{_STAMP}.partial"
        save_file({name: np.ascontiguousarray(array, np.float32) for name, array in self.weights.items()}, weights)
        version = FORMAT if (folder / ADAPTER).exists() else 1
        stamp.write_text(json.dumps({"format": version, "judge": self.judge, "gates": self.gates}, indent=2) + "\n")
        for draft in (weights, stamp):
            draft.replace(draft.with_suffix(""))

    def refitted(self, output: Output, fingerprint: str) -> Floats:
        """The judge's logits from the refitted head. Another judge than the one it was fitted on keeps its own."""
        if fingerprint != self.judge:
            return output.logits
        return np.array([self._layer(HEAD, row) for row in np.hstack(output)], np.float32).reshape(-1, 3)

    def chances(self, step: str, features: Floats) -> Floats:
        known = features[: len(self.weights[f"{step}.hidden.weight"])]  # format 1 has fewer
        return softmax(self._layer(f"{step}.output", np.tanh(self._layer(f"{step}.hidden", known))))

    def _layer(self, name: str, row: Floats) -> Floats:
        return row @ self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]
