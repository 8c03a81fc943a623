"""tantivy's searcher, with every sign of damage turned into an error that names the remedy."""

import json
from pathlib import Path
from types import TracebackType
from typing import Any

import tantivy

from veridic.errors import LibraryError
from veridic.library.schema import checksum

Address = tuple[int, int]  # of an entry: its segment, and its number there


def damaged(folder: Path, cause: object) -> LibraryError:
    return LibraryError(
        f"The index in {folder} is damaged ({cause}). Restore the library from a backup, or add the files to a new one."
    )


def is_panic(error: BaseException | None) -> bool:
    """What Rust raises is no `Exception`, and its class cannot be imported."""
    return type(error).__name__ == "PanicException"


class Watch:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if error and self._folder and (isinstance(error, ValueError | IndexError) or is_panic(error)):
            raise damaged(self._folder, error) from error


class Searcher:
    def __init__(self, searcher: tantivy.Searcher, folder: Path | None) -> None:
        self._searcher, self._watch = searcher, Watch(folder)
        self.size = searcher.num_docs

    def frequency(self, field: str, term: str) -> int:
        """It counts deleted entries until they are merged away."""
        with self._watch:
            return self._searcher.doc_freq(field, term)

    def commonest(self, field: str, prefix: str, limit: int) -> list[tuple[str, int]]:
        with self._watch:
            return self._searcher.terms_with_prefix(field, prefix, limit=limit)

    def best(self, query: tantivy.Query, limit: int) -> list[tuple[float, Address]]:
        with self._watch:
            hits = self._searcher.search(query, limit, count=False).hits
        return [(score, (address.segment_ord, address.doc)) for score, address in hits]

    def record(self, address: Address) -> Any:
        with self._watch:
            record, *stated = self._searcher.doc(tantivy.DocAddress(*address))["record"]
            if stated and stated[0] != checksum(record):  # the first release stored none
                raise ValueError("a stored text does not match its checksum")
            return json.loads(record.decode())

    def records(self, query: tantivy.Query, limit: int) -> list[Any]:
        return [self.record(address) for _, address in self.best(query, limit)] if limit else []
