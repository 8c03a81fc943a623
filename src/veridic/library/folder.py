"""A library's folder, and the stamp that says which format it is in."""

import json
import os
from pathlib import Path

from veridic.errors import LibraryError, refuse_newer

TEXT_FORMAT = 1  # a library keeps the lowest that it can, so that older releases open it too
FACTS_FORMAT = 2  # adds facts, their models and fact-checks
FORMAT = 3  # adds the hidden passages of an unfinished `add`
_STAMP, _INDEX, LOCK = "veridic-library.json", "index", ".veridic-library.lock"
UPLOADS = ".uploads"  # documents that came through the server, and have no other home


def default_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("VERIDIC_LIBRARY") or platformdirs.user_data_path("veridic") / "library")


def index_folder(folder: Path) -> Path | None:
    """Where the library's index is, or None if there is no library yet. Any other folder is refused."""
    # Looked at first: another process may be making the library, and it writes the stamp before all else.
    is_taken = folder.exists() and (folder.is_file() or any(not p.name.startswith(".") for p in folder.iterdir()))
    if not (folder / _STAMP).exists():
        if is_taken:
            raise LibraryError(
                f"{folder} is not a Veridic library. Name a library, or a new or empty folder for one. "
                "To check against documents as they are, use --against."
            )
        return None
    stated_format(folder)
    return folder / _INDEX


def stated_format(folder: Path) -> int:
    try:
        version = int(json.loads((folder / _STAMP).read_bytes())["format"])
    except (ValueError, KeyError, TypeError) as error:
        raise LibraryError(f"{folder / _STAMP} is damaged. Restore it from a backup, or add the files anew.") from error
    refuse_newer(f"The library in {folder}", version, FORMAT, LibraryError)
    return version


def stamp(folder: Path, version: int = TEXT_FORMAT) -> Path:
    """Make the folder a library of at least this format, and return its index's folder."""
    if index_folder(folder) is None or stated_format(folder) < version:
        write_json(folder / _STAMP, {"format": version})
    (folder / _INDEX).mkdir(exist_ok=True)
    return folder / _INDEX


def write_json(file: Path, value: object) -> None:
    """Wholly or not at all."""
    with file.with_name(f".{file.stem}.partial").open("w", encoding="utf-8") as draft:
        json.dump(value, draft)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(file)
