"""Converts a checkpoint for the engine on first use, and keeps the result."""

import hashlib
import os
import shutil
import tempfile
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import platformdirs

from veridic.errors import ModelError
from veridic.runtime.checkpoint import Checkpoint

_GRAPH = "model.onnx"
_CONVERTERS = "architectures", "graph", "quantise"
_KEY_LENGTH = 24
_KEPT_SECONDS = 30 * 24 * 3600


def converted(checkpoint: Checkpoint, quantised: bool, builder: str = "architectures") -> Path:
    """`builder` names the module in this package whose `build(checkpoint, graph)` writes the model's graph."""
    root = Path(os.environ.get("VERIDIC_CACHE") or platformdirs.user_cache_dir("veridic"))
    folder = root / _key(checkpoint, quantised, builder)
    if not (folder / _GRAPH).exists():
        try:
            _forget_unused(root)
            _convert(checkpoint, quantised, builder, folder)
        except OSError as error:
            if not (folder / _GRAPH).exists():  # otherwise another process finished first
                raise ModelError(
                    f"Cannot write a converted model to {root}: {error.strerror}. "
                    "Free some space, or set VERIDIC_CACHE to a folder that you can write to."
                ) from error
    with suppress(OSError):  # the cache may be another user's
        os.utime(folder / _GRAPH)
    return folder / _GRAPH


def _forget_unused(root: Path) -> None:
    """Each new release or trained model converts afresh, and would leave the last conversion for ever."""
    for graph in root.glob(f"{'[0-9a-f]' * _KEY_LENGTH}/{_GRAPH}"):
        with suppress(OSError):
            if time.time() - graph.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(graph.parent)


def _key(checkpoint: Checkpoint, quantised: bool, builder: str) -> str:
    files = [file.resolve() for file in checkpoint.files]
    digest = hashlib.sha256(repr([quantised, *((f, f.stat().st_size, f.stat().st_mtime_ns) for f in files)]).encode())
    for converter in (builder, *_CONVERTERS):
        digest.update(Path(__file__).with_name(f"{converter}.py").read_bytes())
    return digest.hexdigest()[:_KEY_LENGTH]


def _convert(checkpoint: Checkpoint, quantised: bool, builder: str, folder: Path) -> None:
    from veridic.runtime.graph import Graph  # onnx is slow to import, and needed only here

    build = import_module(f"veridic.runtime.{builder}").build
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        with (draft / "weights").open("wb") as weights, (draft / _GRAPH).open("wb") as graph:
            graph.write(build(checkpoint, Graph(weights, quantised)))
            for file in (weights, graph):
                file.flush()
                os.fsync(file.fileno())
        draft.rename(folder)
