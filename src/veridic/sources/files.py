"""Find files, and hand each to the reader of its format."""

import importlib
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from io import BufferedReader
from pathlib import Path
from typing import cast

from veridic.errors import SourceError
from veridic.records import Document, Redirect
from veridic.sources.archives import members
from veridic.sources.bookmark import Bookmark
from veridic.sources.clutter import is_asset, is_hidden, report_assets
from veridic.sources.facts import RDF
from veridic.sources.rows import JSON_LINES, ROWS
from veridic.sources.streams import Stream, open_stream, unpacked
from veridic.sources.tables import TABLES

# Modules are named, not imported: each loads its libraries only when a file needs them.
_READERS = {
    **dict.fromkeys((".txt", ".text"), "text"),
    **dict.fromkeys((".md", ".markdown", ".mdx"), "markdown"),
    ".rst": "rst",
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".eml", ".mht", ".mhtml"), "mail"),
    **dict.fromkeys((".json", ".jsonld"), "json_file"),
    ".pdf": "pdf",
    ".docx": "word",
    ".odt": "opendocument",
    ".pptx": "slides",
    **dict.fromkeys((*TABLES, *JSON_LINES), "collection"),
}
_NOTICES = ("readme", "license", "licence", "changelog", "changes", "news", "notice", "authors", "copying", "install")
_SAVE_AS = {
    **dict.fromkeys((".doc", ".docm", ".rtf", ".pages"), ".docx"),
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), ".xlsx"),
    **dict.fromkeys((".ppt", ".odp", ".key"), ".pptx"),
    **dict.fromkeys((".rdf", ".owl", ".n3", ".nq", ".trig"), ".ttl"),
    ".msg": ".eml",
}
_COMMON = ".txt, .md, .rst, .html, .pdf, .docx, .xlsx, .csv, .jsonl, .parquet, .nt or .ttl"
_WIKI_READERS = {".zim": "wikipedia.zim", ".parquet": "parquet"}
_XML = re.compile(r"\.xml(?:-p\d+p\d+)?")  # the second is a part of one of Wikimedia's older dumps
_INDEX_ACTION = re.compile(rb'\W*"index"\s*:\s*\{[^{}\n]*\}\s*\}\s*[\r\n]')
_OPENING = 4096  # bytes


def find_files(paths: Iterable[Path]) -> Iterator[Path]:
    """Yield files as given and folders' files in sorted order, each once.

    A path that cannot be examined is yielded too, so that reading it names the cause.
    """
    seen: set[str] = set()
    for given in paths:
        pending, assets = [given], []
        while pending:
            path = pending.pop()
            if path is not given and is_asset(path) and path.is_file():
                assets.append(path)
            elif (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                try:
                    pending += sorted((child for child in path.iterdir() if not is_hidden(child.name)), reverse=True)
                except OSError:  # a file, most often
                    yield path
        report_assets(given, assets)


def read_documents(path: Path) -> Iterator[Document]:
    """Yield a file's documents one at a time. A SourceError may come after some of them."""
    return (entry for entry in read_entries(path) if isinstance(entry, Document))


def read_entries(path: Path, openings: bool = False, bookmark: Bookmark | None = None) -> Iterator[Document | Redirect]:
    """The same, with a wiki's redirects, from a bookmark on. `openings` ends a wiki's pages at their first heading."""
    with open_stream(path) as stream:
        is_resumed = bookmark and bookmark.passed
        entries = (_read_archive if stream.extension == ".zip" else read_stream)(stream, openings, bookmark)
        if first := next(entries, None):
            yield first
            yield from entries
        elif not is_resumed:
            raise SourceError(f"{path} has no text. Check that it is the right file, or leave it out.")


def may_hold_wiki(path: Path) -> bool:
    with open_stream(path) as stream:
        return stream.extension == ".zip" or _wiki_reader(stream) is not None


def _wiki_reader(stream: Stream) -> str | None:
    is_xml = _XML.fullmatch(stream.extension)
    if not (is_xml or stream.extension in (".json", *JSON_LINES)):
        return _WIKI_READERS.get(stream.extension)
    opening = cast(BufferedReader, stream.content).peek(_OPENING).replace(b"\0", b"")  # which makes ASCII of UTF-16
    if is_xml:
        return "wikipedia.export" if b"<mediawiki" in opening else None
    is_cirrus = _INDEX_ACTION.match(opening) and (stream.extension == ".json" or b'"namespace"' in opening)
    return "wikipedia.cirrus" if is_cirrus else None


def read_stream(stream: Stream, openings: bool, bookmark: Bookmark | None = None) -> Iterator[Document | Redirect]:
    wiki = _wiki_reader(stream)
    if stream.extension in RDF:
        raise SourceError(f"{stream.name} holds facts, not text. Add it to a library as a file of its own.")
    module = wiki or ("text" if stream.file.name.lower() in _NOTICES else _READERS.get(stream.extension))
    if not module:
        raise SourceError(
            f"{stream.name} is of an unknown type ({stream.extension or 'no extension'}). "
            f"Save it as {_SAVE_AS.get(stream.extension, _COMMON)}."
            + (" Of XML, only MediaWiki's is read." if _XML.fullmatch(stream.extension) else "")
        )
    reader = importlib.import_module(f"veridic.sources.{module}")
    try:
        entries = reader.read(stream, openings) if wiki else reader.read(stream)
        yield from (bookmark or Bookmark()).rest(entries)
    except RecursionError as error:
        raise SourceError(f"{stream.name} is too deeply nested. Save it in a flatter form.") from error


def _read_archive(stream: Stream, openings: bool, bookmark: Bookmark | None) -> Iterator[Document | Redirect]:
    for member in members(stream):
        with unpacked(member) as inner:
            has_many = inner.extension in ROWS or _wiki_reader(inner)
            for entry in read_stream(inner, openings, bookmark):
                yield entry if has_many or isinstance(entry, Redirect) else replace(entry, id=str(member.file))
