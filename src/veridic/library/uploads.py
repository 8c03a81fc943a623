"""Documents that came through the server, and have no other home.

Each is kept in the library's own folder, as `.uploads/KEY/FILE`. KEY is a hash of its name, so that any name is safe
and no two collide; `KEY.json` has the name itself.
"""

import hashlib
import json
import shutil
import unicodedata
from pathlib import Path

from veridic.errors import LibraryError, refuse_newer
from veridic.library.folder import UPLOADS, write_json

_FORMAT = 1


def key_for(name: str) -> str:
    return hashlib.sha256(unicodedata.normalize("NFC", name).encode(errors="replace")).hexdigest()[:32]


def key_in(path: str) -> str | None:
    """Told by the path's end, which stays the same when the library's folder is moved."""
    folder = Path(path).parent
    return folder.name if folder.parent.name == UPLOADS else None


class Uploads:
    def __init__(self, library: Path) -> None:
        self.folder = library / UPLOADS

    def label(self, name: str) -> None:
        write_json(self._label(key_for(name)), {"format": _FORMAT, "name": name})

    def name_of(self, path: str) -> str | None:
        if not ((key := key_in(path)) and (label := self._label(key)).exists()):
            return None
        stated = json.loads(label.read_bytes())
        refuse_newer(f"The upload in {label}", stated["format"], _FORMAT, LibraryError)
        return str(stated["name"])

    def discard(self, key: str) -> None:
        shutil.rmtree(self.folder / key, ignore_errors=True)
        self._label(key).unlink(missing_ok=True)

    def _label(self, key: str) -> Path:
        return self.folder / f"{key}.json"
