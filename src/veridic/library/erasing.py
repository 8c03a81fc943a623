"""Takes deleted text off the disk.

tantivy only marks an entry as deleted, and its Python binding cannot ask for a merge. But it drops a segment once all
of its entries are deleted. So the files that share a segment with deleted text are stored again, from their passages.
"""

from collections.abc import Iterator
from pathlib import Path

from veridic.library.checksums import segments
from veridic.library.entries import stored_passage
from veridic.library.index import Index
from veridic.library.names import HAS_NAMES
from veridic.library.register import IS_FILE, StoredFile, place_key
from veridic.library.schema import exactly
from veridic.library.snapshot import Snapshot
from veridic.records import Document

_MOST_ENTRIES = 100_000  # of a segment or a file: some seconds' work


def erase_deleted(index: Index, folder: Path) -> bool:
    """Returns whether all is gone. The caller holds the library's lock."""
    marked = {number: segment for number, segment in enumerate(segments(folder)) if segment["deletes"]}
    snapshot = index.snapshot()
    groups = [_files_in(snapshot, n, each["max_doc"]) for n, each in marked.items() if each["max_doc"] <= _MOST_ENTRIES]
    if files := {file for group in groups if all(_can_be_redone(snapshot, each) for each in group) for file in group}:
        with index.transaction() as transaction:
            for file in sorted(files, key=lambda file: file.path):
                transaction.store_again(file, _passages(snapshot, file))
    return {each["segment_id"] for each in marked.values()}.isdisjoint(each["segment_id"] for each in segments(folder))


def _files_in(snapshot: Snapshot, segment: int, size: int) -> list[StoredFile]:
    """A passage's record and a file's both begin with the file's path."""
    records = (snapshot.searcher.record((segment, number)) for number in range(size))
    paths = {record[0] for record in records if record and isinstance(record[0], str)}
    return [file for path in paths for file in snapshot.register.find(place_key(Path(path))) if file.path == path]


def _can_be_redone(snapshot: Snapshot, file: StoredFile) -> bool:
    """A wiki's links and redirects are indexed, but not stored."""
    is_wiki = snapshot.searcher.best(exactly("reading", file.reading).and_must_match(exactly(*HAS_NAMES)), 1)
    return not is_wiki and snapshot.searcher.frequency("reading", file.reading) <= _MOST_ENTRIES


def _passages(snapshot: Snapshot, file: StoredFile) -> Iterator[Document]:
    query = exactly("reading", file.reading).and_must_not_match(exactly(*IS_FILE))
    return map(stored_passage, snapshot.searcher.records(query, snapshot.searcher.frequency("reading", file.reading)))
