"""Checks an index's files against the checksums that tantivy writes at their ends, and never reads itself."""

import json
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Any

from veridic.library.searcher import damaged
from veridic.progress import Track, silently

META = "meta.json"
_PARTS = ("term", "idx", "pos", "store", "fast", "fieldnorm")
_TRAILER = struct.Struct("<II")  # the length of the JSON footer before it, and a magic number
_BLOCK = 1 << 20


def verify(folder: Path, most_bytes: int | None = None, track: Track = silently) -> int:
    """Check the smallest files first, up to so many bytes. Returns how many were checked."""
    sizes = dict(sorted(_sizes(folder), key=lambda pair: pair[1]))
    totals = zip(sizes, accumulate(sizes.values()), strict=True)
    files = [file for file, total in totals if most_bytes is None or total <= most_bytes]
    for file in track(files, "Checking the index"):
        with suppress(FileNotFoundError):
            if not _is_sound(file, sizes[file]):
                raise damaged(folder, f"{file.name} does not match its checksum")
    return sum(map(sizes.__getitem__, files))


def _sizes(folder: Path) -> Iterator[tuple[Path, int]]:
    for name in _names(folder):
        with suppress(FileNotFoundError):  # a writer has just merged it away; tantivy reports one that is truly lost
            yield folder / name, (folder / name).stat().st_size


def segments(folder: Path) -> list[dict[str, Any]]:
    """In the order in which a searcher numbers them."""
    return list(json.loads((folder / META).read_bytes())["segments"])


def _names(folder: Path) -> list[str]:
    try:
        return [
            f"{segment['segment_id'].replace('-', '')}.{part}"
            for segment in segments(folder)
            for part in (*_PARTS, *([f"{segment['deletes']['opstamp']}.del"] if segment["deletes"] else []))
        ]
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise damaged(folder, f"{META} is lost or unreadable") from error


def _is_sound(path: Path, size: int) -> bool:
    with path.open("rb") as file:
        if size < _TRAILER.size:
            return False
        file.seek(size - _TRAILER.size)
        footer, _ = _TRAILER.unpack(file.read(_TRAILER.size))
        if (body := size - _TRAILER.size - footer) < 0 or footer > _BLOCK:
            return False
        file.seek(0)
        found = 0
        for start in range(0, body, _BLOCK):
            found = zlib.crc32(file.read(min(_BLOCK, body - start)), found)
        return b'"crc":%d}' % found in file.read(footer)
