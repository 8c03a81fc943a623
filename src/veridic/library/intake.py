"""Brings files into an index: each one once, whole, and only if it has changed."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, chain
from pathlib import Path

from veridic.errors import SourceError
from veridic.language.english import is_english
from veridic.library.change import Change
from veridic.library.folder import UPLOADS
from veridic.library.register import OPENINGS, StoredFile
from veridic.library.transaction import SAVED_FROM, Entries
from veridic.progress import Track
from veridic.records import Document, Redirect
from veridic.sources.bookmark import Bookmark
from veridic.sources.facts import Role, holds_graph, read_statements
from veridic.sources.files import find_files, may_hold_wiki, read_entries

_LANGUAGE_SAMPLE = SAVED_FROM  # sentences, so a file that is taken up again has already passed


@dataclass(frozen=True, slots=True)
class AddReport:
    """What became of each file, by its full path."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)  # changed, or moved
    unchanged: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)  # with the cause
    missing: list[str] = field(default_factory=list)  # gone from a folder that was added again, and still stored
    resumed: list[str] = field(default_factory=list)  # of those added or updated: an interrupted `add` had begun them
    unfinished: list[str] = field(default_factory=list)  # begun by an interrupted `add`, and not named in this one


@dataclass(frozen=True, slots=True)
class Order:
    """What to add."""

    sources: Sequence[Path]
    facts: Sequence[Path] = ()
    names: Sequence[Path] = ()
    keep: int | None = None
    openings: bool | None = None  # whether to read only those of a wiki's pages; by default, as last time
    downloaded: Mapping[Path, bool] = field(default_factory=dict)  # more sources, each with its own `openings`


def stored_digest(digest: str, openings: bool) -> str:
    return digest + OPENINGS if openings else digest


def take_in(order: Order, change: Change, track: Track, own: Path | None) -> AddReport:
    report = AddReport()
    for path, role in track(list(_files(order).items()), "Reading files"):
        # A library may be kept inside the folder that it indexes.
        if own and path.is_relative_to(own) and not path.is_relative_to(own / UPLOADS):
            continue
        try:
            _take_file(path, role, order, change, track, report)
        except SourceError as error:
            report.failed[str(path)] = str(error)
    folders = [source.resolve() for source in (*order.sources, *order.facts, *order.names) if source.is_dir()]
    held = dict.fromkeys(file.path for folder in folders for file in change.under(folder))
    report.missing.extend(path for path in held if not Path(path).exists())
    return report


def _take_file(path: Path, given: Role | None, order: Order, change: Change, track: Track, report: AddReport) -> None:
    name, content = str(path), _digest(path)
    here = (file for file in change.under(path) if file.path == name)
    old = next(here, None) or next((f for f in change.with_digest(content) if not Path(f.path).exists()), None)
    # A table stays facts, and a dump stays trimmed, when their folder is added again.
    role = given or Role(old.role if old else Role.TEXT)
    keep = (order.keep or (old.keep if old else None)) if role != Role.NAMES else None
    begun = change.text.unfinished.get(name)
    digest = stored_digest(content, _openings(path, order, begun.file if begun else old))
    resumes = role == Role.TEXT and change.text.can_resume(name, digest)
    if content and not resumes:  # a file that cannot be opened today may come back
        change.text.abandon(name)
    if old and (old.path, old.digest, old.role) == (name, digest, role) and (role == Role.TEXT or old.keep == keep):
        report.unchanged.append(name)
        return
    _store(path, digest, role, keep, change, track)
    if old:
        change.delete(old)
    (report.updated if old else report.added).append(name)
    if resumes:
        report.resumed.append(name)


def _files(order: Order) -> dict[Path, Role | None]:
    roles = (((*order.sources, *order.downloaded), None), (order.names, Role.NAMES), (order.facts, Role.FACTS))
    return {found.resolve(): role for paths, role in roles for found in find_files(paths)}


def _openings(path: Path, order: Order, old: StoredFile | None) -> bool:
    asked = order.downloaded.get(path, order.openings)
    with suppress(SourceError):  # the reader names the cause
        return bool(old and old.openings) if asked is None else asked and may_hold_wiki(path)
    return False


def _store(path: Path, digest: str, role: Role, keep: int | None, change: Change, track: Track) -> None:
    if role == Role.TEXT and not holds_graph(path):
        change.text.store_rest(str(path), digest, partial(_entries, path, digest.endswith(OPENINGS), track))
    else:
        role = Role.NAMES if role == Role.NAMES else Role.FACTS
        change.store_facts(path, digest, role, keep, lambda: track(read_statements(path, role), path.name))


def _entries(path: Path, openings: bool, track: Track, bookmark: Bookmark) -> Entries:
    entries = track(read_entries(path, openings, bookmark), path.name)
    return entries if bookmark.passed else _in_english(path, entries)


def _digest(path: Path) -> str:
    """Empty for what cannot be opened: the reader names the cause."""
    try:
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        pass
    return ""


def _in_english(path: Path, entries: Entries) -> Iterator[Document | Redirect]:
    """Pass the entries on, but refuse the file if most of a sample from its start is in another language."""
    rest, sample = iter(entries), list[str]()
    for entry in rest:
        if isinstance(entry, Document):
            sample += (each.text for each in entry.sentences[:: len(entry.sentences) // _LANGUAGE_SAMPLE + 1])
        if len(sample) >= _LANGUAGE_SAMPLE:
            rest = chain([entry], rest)
            break
        yield entry
    enough = sum(map(len, sample)) / 3
    if not any(english >= enough for english in accumulate(map(len, filter(is_english, sample)), initial=0)):
        raise SourceError(f"{path} is not in English, the only language that Veridic's models know. Add a translation.")
    yield from rest
