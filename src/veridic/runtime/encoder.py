"""Runs a cross-encoder on pairs of texts."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from veridic.errors import ModelError
from veridic.runtime.arrays import Floats
from veridic.runtime.cache import converted
from veridic.runtime.checkpoint import TOKENISER, Checkpoint

_GPUS = [name for name in onnxruntime.get_available_providers() if name == "CUDAExecutionProvider"]
_BATCH_VALUES = 100_000  # tokens times width: a batch's activations should stay in a core's own cache
_LOADING = Lock()


class Output(NamedTuple):
    logits: Floats
    features: Floats  # the last layer's first token


class _Window(NamedTuple):
    pair: int
    ids: list[int]
    boundary: int  # where the second text starts


@cache
def _streams(process: int) -> ThreadPoolExecutor:
    """One single-threaded stream a core: on inputs this short, that beats splitting each product across cores."""
    return ThreadPoolExecutor(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count())


class CrossEncoder:
    """A pair's output never depends on the other pairs that it is run with."""

    def __init__(self, checkpoint: Checkpoint, *, claim_first: bool = True, quantised: bool = not _GPUS) -> None:
        self.checkpoint, self._claim_first = checkpoint, claim_first
        self._graph = converted(checkpoint, quantised)
        self.seconds = 0.0  # of processor time, spent in the engine

    def load(self) -> None:
        """Load now what would be loaded on first use."""
        with _LOADING:
            _ = self._session, self._tokeniser

    @cached_property
    def _session(self) -> Any:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would plan, and keep, a buffer for every shape
        try:
            return onnxruntime.InferenceSession(self._graph, options, providers=[*_GPUS, "CPUExecutionProvider"])
        except Exception as error:  # the engine's errors share no base class
            raise ModelError(f"Cannot load {self._graph} ({error}). Delete its folder to have it rebuilt.") from error

    @cached_property
    def _tokeniser(self) -> Tokenizer:
        tokeniser = Tokenizer.from_file(str(self.checkpoint.folder / TOKENISER))
        tokeniser.no_padding()
        tokeniser.no_truncation()
        tokeniser.encode_special_tokens = True  # "[SEP]" in a document is text
        return tokeniser

    def knows(self, word: str) -> bool:
        """Whether a word is common enough to have a token of its own."""
        return self._tokeniser.token_to_id(word) is not None

    def fits(self, claim: str) -> bool:
        """Whether a claim leaves enough room for a passage."""
        room: int = self.checkpoint.config["max_position_embeddings"] * 2 // 3
        return len(claim.encode()) < room or len(self._tokeniser.encode(claim)) < room

    def __call__(
        self, pairs: Sequence[tuple[str, str]], salience: Callable[[Floats], Floats] = lambda logits: logits[:, 0]
    ) -> Output:
        """Score (claim, passage) pairs. A passage too long for the model is read in overlapping windows, and the one
        with the greatest `salience` speaks for it."""
        if not pairs:
            widths = len(self.checkpoint.config["id2label"]), self.checkpoint.config["hidden_size"]
            return Output(*(np.empty((0, width), np.float32) for width in widths))
        self.load()
        batches = list(self._batches(self._windows(pairs)))
        logits, features = map(np.concatenate, zip(*_streams(os.getpid()).map(self._run, batches), strict=True))
        owners = np.array([window.pair for batch in batches for window in batch])
        order = np.lexsort((-salience(logits), owners))
        best = order[np.searchsorted(owners[order], np.arange(len(pairs)))]
        return Output(logits[best], features[best])

    def _windows(self, pairs: Sequence[tuple[str, str]]) -> Iterator[_Window]:
        texts = list({text for pair in pairs for text in pair})
        encodings = self._tokeniser.encode_batch_fast(texts, add_special_tokens=False)
        ids = {text: encoding.ids for text, encoding in zip(texts, encodings, strict=True)}
        start, separator = self._tokeniser.encode("").ids  # the special tokens alone
        longest = self.checkpoint.config["max_position_embeddings"] - 3
        for pair, (claim, passage) in enumerate(pairs):
            room = longest - len(ids[claim])
            if room < 4:
                raise ModelError(f"A claim of {len(ids[claim])} tokens is too long for the model. Shorten it.")
            overlap = room // 4
            for offset in range(0, max(len(ids[passage]) - overlap, 1), room - overlap):
                window = ids[passage][offset : offset + room]
                first, second = (ids[claim], window) if self._claim_first else (window, ids[claim])
                yield _Window(pair, [start, *first, separator, *second, separator], len(first) + 2)

    def _batches(self, windows: Iterator[_Window]) -> Iterator[list[_Window]]:
        by_length = defaultdict(list)
        for window in windows:
            by_length[len(window.ids)].append(window)
        for length, group in sorted(by_length.items(), reverse=True):
            size = len(group) if _GPUS else 1 + _BATCH_VALUES // (length * self.checkpoint.config["hidden_size"])
            size = min(size, 64)
            yield from (group[start : start + size] for start in range(0, len(group), size))

    def _run(self, batch: list[_Window]) -> list[Floats]:
        inputs = {"ids": np.array([window.ids for window in batch], np.int64)}
        if self.checkpoint.config["type_vocab_size"]:
            boundaries = np.array([[window.boundary] for window in batch])
            inputs["segments"] = (np.arange(len(batch[0].ids)) >= boundaries).astype(np.int64)
        started = time.thread_time()
        outputs: list[Floats] = self._session.run(None, inputs)
        spent = time.thread_time() - started
        self.seconds += spent
        return outputs
