"""Converts a checkpoint for the engine on first use, and keeps the result."""

import hashlib
import os
import tempfile
from pathlib import Path

import platformdirs

from veridic.errors import ModelError
from veridic.runtime.checkpoint import FILES, Checkpoint

_GRAPH = "model.onnx"
_CONVERTERS = [Path(__file__).with_name(f"{name}.py") for name in ("architectures", "graph", "quantise")]


def converted(checkpoint: Checkpoint, quantised: bool) -> Path:
    root = Path(os.environ.get("VERIDIC_CACHE") or platformdirs.user_cache_dir("veridic"))
    folder = root / _key(checkpoint, quantised)
    if not (folder / _GRAPH).exists():
        try:
            _convert(checkpoint, quantised, folder)
        except OSError as error:
            if not (folder / _GRAPH).exists():  # otherwise another process finished first
                raise ModelError(
                    f"Cannot write a converted model to {root}: {error.strerror}. "
                    "Free some space, or set VERIDIC_CACHE to a folder that you can write to."
                ) from error
    return folder / _GRAPH


def _key(checkpoint: Checkpoint, quantised: bool) -> str:
    files = [(checkpoint.folder / name).resolve() for name in FILES]
    digest = hashlib.sha256(repr([quantised, *((f, f.stat().st_size, f.stat().st_mtime_ns) for f in files)]).encode())
    for converter in _CONVERTERS:
        digest.update(converter.read_bytes())
    return digest.hexdigest()[:24]


def _convert(checkpoint: Checkpoint, quantised: bool, folder: Path) -> None:
    from veridic.runtime.architectures import build  # onnx is slow to import, and needed only here
    from veridic.runtime.graph import Graph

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
