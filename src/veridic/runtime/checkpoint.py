"""A model as it is published: a folder with its configuration, tokeniser and weights."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open

from veridic.errors import ModelError, refuse_newer
from veridic.runtime.arrays import Floats

CONFIG, TOKENISER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")
SCALES = ".scales"  # the suffix of the tensor that goes with an int8 matrix
LENDER = "lender"  # in the configuration: the folder, beside this one, of the model that has the tensors it lacks
KIND, FORMAT = "model_type", "format"  # in the configuration: the stamp of an architecture of our own
_BLOCK = 8192


class Checkpoint:
    def __init__(self, folder: Path, files: Sequence[str] = FILES) -> None:
        """`files` are those that the folder must have: always the configuration and the weights."""
        self.folder, self._files = folder, files
        if missing := [name for name in files if not (folder / name).is_file()]:
            raise ModelError(f"{folder} is not a model: it lacks {', '.join(missing)}. Name a folder that has them.")
        try:
            self.config: dict[str, Any] = json.loads((folder / CONFIG).read_bytes())
            with self._open() as tensors:
                self.names = frozenset(tensors.keys())
        except (OSError, ValueError, SafetensorError) as error:
            raise ModelError(f"The model in {folder} is damaged ({error}). Delete it and get it again.") from error

    @property
    def lender(self) -> "Checkpoint | None":
        return Checkpoint(self.folder.parent / self.config[LENDER]) if LENDER in self.config else None

    @property
    def files(self) -> list[Path]:
        """All that the model is read from, its lender's too."""
        return [self.folder / name for name in self._files] + (lender.files if (lender := self.lender) else [])

    def require(self, kind: str, newest: int, command: str) -> None:
        """Refuse a model that `command` did not write, or that a later release wrote."""
        stamp = self.config if isinstance(self.config, dict) else {}
        if stamp.get(KIND) != kind or not isinstance(stamp.get(FORMAT), int):
            raise ModelError(f"{self.folder} holds another kind of model. Name a folder that `{command}` wrote.")
        refuse_newer(f"The model in {self.folder}", stamp[FORMAT], newest, ModelError)

    def __getitem__(self, name: str) -> Floats:
        return self.rows(name, slice(None))

    def blocks(self, name: str) -> Iterator[Floats]:
        """The word vectors in blocks, because a whole vocabulary in floats is hundreds of megabytes."""
        size = self.config["vocab_size"]
        return (self.rows(name, slice(start, min(start + _BLOCK, size))) for start in range(0, size, _BLOCK))

    def rows(self, name: str, rows: slice) -> Floats:
        if name not in self.names and (lender := self.lender):
            return lender.rows(name, rows)
        if name not in self.names:
            raise ModelError(f"The model in {self.folder} has no {name}. Name a sequence-classification model.")
        # Opened for each read, so that the mapped file never stays in memory beside its conversion.
        with self._open() as tensors:
            values: Floats = tensors.get_slice(name)[rows].astype(np.float32)
            if name + SCALES in self.names:
                values *= tensors.get_slice(name + SCALES)[rows][:, None]
        return values

    def _open(self) -> Any:
        return safe_open(self.folder / WEIGHTS, framework="numpy")
