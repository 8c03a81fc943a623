"""The file that a run's results replace, once they are whole."""

import os
import shutil
from pathlib import Path

from veridic.errors import VeridicError


def refuse_unwritable(file: Path) -> None:
    if file.exists() and not (file.is_file() and os.access(file, os.W_OK)):
        raise VeridicError(f"{file} is a folder, or is not a file that you may change. Name another file.")


def publish(draft: Path, target: Path) -> None:
    """Both are on one disk."""
    with draft.open("ab") as file:
        os.fsync(file.fileno())
    if target.exists():
        shutil.copymode(target, draft)  # private results stay private
    draft.replace(target)
