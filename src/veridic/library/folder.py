"""A library's folder, and the stamp that says which format it is in."""

import json
import os
from pathlib import Path

import platformdirs

from veridic.errors import LibraryError

FORMAT = 1
_STAMP, _DRAFT, _INDEX, LOCK = "veridic-library.json", ".veridic-library.partial", "index", ".veridic-library.lock"


def default_folder() -> Path:
    return Path(os.environ.get("VERIDIC_LIBRARY") or platformdirs.user_data_path("veridic") / "library")


def index_folder(folder: Path) -> Path | None:
    """Where the library's index is, or None if there is no library yet. Any other folder is refused."""
    if not (folder / _STAMP).exists():
        if folder.exists() and (folder.is_file() or any(not p.name.startswith(".") for p in folder.iterdir())):
            raise LibraryError(
                f"{folder} is not a Veridic library. Name a library, or a new or empty folder for one. "
                "To check against documents as they are, use --against."
            )
        return None
    try:
        version = int(json.loads((folder / _STAMP).read_bytes())["format"])
    except (ValueError, KeyError, TypeError) as error:
        raise LibraryError(f"{folder / _STAMP} is damaged. Restore it from a backup, or add the files anew.") from error
    if version > FORMAT:
        raise LibraryError(
            f"The library in {folder} has format {version}, and this Veridic reads up to format {FORMAT}. "
            "Upgrade Veridic to open it."
        )
    return folder / _INDEX


def stamp(folder: Path) -> Path:
    """Make the folder a library, if it is not one yet, and return its index's folder."""
    if index_folder(folder) is None:
        with (folder / _DRAFT).open("w", encoding="utf-8") as draft:
            json.dump({"format": FORMAT}, draft)
            draft.flush()
            os.fsync(draft.fileno())
        (folder / _DRAFT).replace(folder / _STAMP)
    (folder / _INDEX).mkdir(exist_ok=True)
    return folder / _INDEX
