"""Runs an ONNX graph, on one single-threaded stream a core."""

import os
import time
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property, partial
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
import onnxruntime

from veridic.errors import ModelError
from veridic.runtime.arrays import Floats

GPUS = [name for name in onnxruntime.get_available_providers() if name == "CUDAExecutionProvider"]
Inputs = Mapping[str, np.ndarray]
_LOADING = Lock()


def cores() -> int:
    """Asked when needed: a caller may pin the process after this module is imported."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _streams(process: int) -> ThreadPoolExecutor:
    """On inputs this short, a stream a core beats splitting each product across cores."""
    return ThreadPoolExecutor(cores())


class Session:
    def __init__(self, graph: Path) -> None:
        self._graph = graph
        self.seconds = 0.0  # of processor time, spent in the engine

    def load(self) -> None:
        with _LOADING:
            _ = self._engine

    def __call__(self, outputs: Sequence[str], batches: Iterable[Inputs]) -> list[list[Floats]]:
        """The named outputs for each batch, in order."""
        self.load()
        return list(_streams(os.getpid()).map(partial(self._run, outputs), batches))

    @cached_property
    def _engine(self) -> Any:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would plan, and keep, a buffer for every shape
        try:
            return onnxruntime.InferenceSession(self._graph, options, providers=[*GPUS, "CPUExecutionProvider"])
        except Exception as error:  # the engine's errors share no base class
            raise ModelError(f"Cannot load {self._graph} ({error}). Delete its folder to have it rebuilt.") from error

    def _run(self, outputs: Sequence[str], inputs: Inputs) -> list[Floats]:
        started = time.thread_time()
        results: list[Floats] = self._engine.run(list(outputs), inputs)
        spent = time.thread_time() - started
        self.seconds += spent
        return results
