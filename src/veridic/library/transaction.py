"""Writes to the index. Readers see all of a transaction or none of it.

A long one saves as it goes, by committing its passages with a record that hides them. Only the last commit deletes old
versions, records the new ones and drops those records. After an interruption, the next `add` takes them up.
"""

import uuid
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

import tantivy

from veridic.library.entries import passage_entries, redirects_entry
from veridic.library.register import StoredFile, Unfinished, file_entry, unfinished_entry, unfinished_key
from veridic.records import Document, Redirect
from veridic.sources.bookmark import Bookmark

Entries = Iterable[Document | Redirect]

SAVED_FROM = 200  # documents: a file is never taken up within its first ones
_SAVED_EVERY = 250_000  # passages and redirects, not seconds, so that every run makes the same segments
_REDIRECTS_TOGETHER = 2_000  # in one entry: one each would count as passages, and skew every IDF


class Transaction:
    def __init__(
        self,
        writer: tantivy.IndexWriter,
        unfinished: Mapping[str, Unfinished],
        before_saving: Callable[[], object] | None,
    ) -> None:
        """Without `before_saving`, nothing is saved on the way."""
        self._writer, self._before_saving = writer, before_saving
        self.unfinished = dict(unfinished)  # by earlier transactions, and not taken up by this one
        self.witness: tuple[str, bool] | None = None  # a reading, and whether the index has it after the commit
        self.has_reviews = False
        self._stored: list[StoredFile] = []
        self._deleted: list[StoredFile] = []
        self._hidden = {each.file.reading for each in unfinished.values()}
        self._saved_files = self._unsaved = 0

    def store(self, path: str, digest: str, documents: Entries) -> StoredFile:
        """Store a file's documents: all of them or, if reading fails part of the way, none."""
        return self.store_rest(path, digest, lambda _: documents)

    def can_resume(self, path: str, digest: str) -> bool:
        begun = self.unfinished.get(path)
        return bool(begun and (begun.file.digest, begun.release) == (digest, self._release))

    def store_rest(self, path: str, digest: str, read: Callable[[Bookmark], Entries]) -> StoredFile:
        """The same, from where an earlier transaction stopped. `read` starts at the bookmark, and moves it."""
        begun = self.unfinished.pop(path) if self.can_resume(path, digest) else None
        file = begun.file if begun else StoredFile(path, digest, uuid.uuid4().hex, 0, 0)
        if (passed := begun.passed if begun else 0) is not None:
            bookmark = Bookmark(passed)
            try:
                file = self._write(file, read(bookmark), bookmark)
            except Exception:
                self._writer.delete_documents_by_term("reading", file.reading)
                raise
        self._stored.append(file)
        self.witness = file.reading, True
        if self._unsaved >= _SAVED_EVERY:
            self._save()
        return file

    def store_again(self, file: StoredFile, passages: Iterable[Document]) -> None:
        """Put a file that is held in a new segment. A deletion spares what is added after it."""
        self._writer.delete_documents_by_term("reading", file.reading)
        for passage in passages:
            for entry in passage_entries(passage, file.reading, is_cut=True):
                self._writer.add_document(entry)
        self._stored.append(file)

    def delete(self, file: StoredFile) -> None:
        self._deleted.append(file)
        self.witness = file.reading, False

    def abandon(self, path: str) -> None:
        """Drop what an earlier transaction saved of a file, if anything."""
        if begun := self.unfinished.pop(path, None):
            self._writer.delete_documents_by_term("reading", begun.file.reading)

    def commit(self) -> None:
        for file in self._stored:
            self._reveal(file)
            self._writer.add_document(file_entry(file))
        for file in self._deleted:
            self._writer.delete_documents_by_term("reading", file.reading)
        self._writer.commit()

    def _write(self, file: StoredFile, entries: Entries, bookmark: Bookmark) -> StoredFile:
        documents, sentences, has_reviews = file.documents, file.sentences, self.has_reviews
        redirects: list[Redirect] = []
        for each in entries:
            if isinstance(each, Redirect):
                redirects.append(each)
                self._unsaved += 1
            else:
                for entry in passage_entries(each, file.reading):
                    self._writer.add_document(entry)
                    self._unsaved += 1
                has_reviews |= each.review is not None
                documents += bool(each.sentences)
                sentences += len(each.sentences)
            is_due = self._unsaved >= _SAVED_EVERY and documents >= SAVED_FROM
            if redirects and (is_due or len(redirects) == _REDIRECTS_TOGETHER):
                self._writer.add_document(redirects_entry(redirects, file.reading))
                redirects.clear()
            if is_due:
                self._save((StoredFile(file.path, file.digest, file.reading, documents, sentences), bookmark.passed))
        if redirects:
            self._writer.add_document(redirects_entry(redirects, file.reading))
        self.has_reviews = has_reviews
        return StoredFile(file.path, file.digest, file.reading, documents, sentences)

    def _save(self, *under_way: tuple[StoredFile, int]) -> None:
        self._unsaved = 0
        if not self._before_saving:
            return
        self._before_saving()
        for file, passed in (*((file, None) for file in self._stored[self._saved_files :]), *under_way):
            self._reveal(file)
            self._writer.add_document(unfinished_entry(Unfinished(file, passed, self._release)))
            self._hidden.add(file.reading)
        self._saved_files = len(self._stored)
        self._writer.commit()

    def _reveal(self, file: StoredFile) -> None:
        if file.reading in self._hidden:
            self._writer.delete_documents_by_term("kind", unfinished_key(file.reading))

    @cached_property
    def _release(self) -> str:
        """Another release may count a file's entries differently."""
        from importlib.metadata import version

        return version("veridic")
