"""Where an unfinished run keeps its state, so that the same command goes on from it and no other does."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from veridic.errors import ModelError
from veridic.sources.files import find_files

Example = TypeVar("Example")
_UNFINISHED = "unfinished"


def workspace(folder: Path, recipe: object, sources: Iterable[Path]) -> Path:
    """A folder inside the model's own. The caller removes its parent when the model is whole."""
    if folder.exists() and not (folder / _UNFINISHED).is_dir() and (folder.is_file() or any(folder.iterdir())):
        raise ModelError(f"{folder} is in use, and training would overwrite it. Name a new or empty folder.")
    inputs = [path for path in find_files(sources) if path.exists()]
    identity = repr((recipe, [(path.stat().st_size, path.stat().st_mtime_ns) for path in inputs]))
    work = folder / _UNFINISHED / hashlib.sha256(identity.encode()).hexdigest()[:16]
    work.mkdir(parents=True, exist_ok=True)
    return work


def kept_tasks(
    file: Path, build: Callable[[], Iterable[Iterable[Iterable[Any]]]], example: Callable[..., Example]
) -> list[list[Example]]:
    """Each task's examples, built only by a run's first attempt. `build` gives the fields of each."""
    if not file.exists():
        draft = file.with_suffix(".partial")
        with draft.open("w", encoding="utf-8") as lines:
            lines.writelines(json.dumps([index, *row]) + "\n" for index, task in enumerate(build()) for row in task)
        draft.replace(file)
    tasks = defaultdict(list)
    with file.open(encoding="utf-8") as lines:
        for index, *fields in map(json.loads, lines):
            tasks[index].append(example(*fields))
    return list(tasks.values())
