"""Kiwix's ZIM archives. libzim is under the GPL, so it comes only with the `zim` extra."""

import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from lxml.html import HtmlElement

from veridic.errors import SourceError, needs_extra
from veridic.records import Document, Mention, Redirect
from veridic.sources import html
from veridic.sources.draft import Draft, iso_date
from veridic.sources.streams import Stream
from veridic.sources.wikipedia.pages import APPENDICES, Wiki

_ASIDES = frozenset(
    {"reference", "mw-ref", "references", "reflist", "hatnote", "noprint", "navbox", "sidebar", "ambox", "metadata"}
    | {"mw-editsection", "thumb", "toc", "catlinks", "printfooter", "mw-jump-link", "shortdescription", "zim-footer"}
)
_HIDDEN = re.compile(r"display:\s*none")
_ELSEWHERE = re.compile(r"[a-z][a-z+.-]*://|//|mailto:|geo:|#|$")
_LICENCE_NOTE = re.compile(r"<!--htdig_noindex-->.*?<!--/htdig_noindex-->", re.S)


def read(stream: Stream, openings: bool = False) -> Iterator[Redirect | Callable[[], Document | Redirect]]:
    try:
        from libzim.reader import Archive
    except ImportError as error:
        raise SourceError(needs_extra(f"Reading {stream.name}", "zim")) from error
    if stream.file != Path(stream.source):
        raise SourceError(f"{stream.name} is a ZIM archive inside another archive. Unpack it first.")
    with _explained(stream):
        archive = Archive(Path(stream.source))
        if archive.has_checksum and not archive.check():
            raise RuntimeError("its checksum is wrong")
        dated = "Date" in archive.metadata_keys
        wiki = Wiki(stream, openings, date=iso_date(archive.get_metadata("Date").decode()) if dated else None)
        read_page = _explained(stream)(_read_page)
        for number in range(archive.entry_count):
            entry = archive._get_entry_by_id(number)  # python-libzim has no other way through an archive
            if (item := entry.get_item()).mimetype.startswith("text/html"):
                yield (
                    Redirect(entry.title, item.title) if entry.is_redirect else partial(read_page, wiki, archive, item)
                )


@contextmanager
def _explained(stream: Stream) -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        raise SourceError(f"{stream.name} is corrupt or cut short ({error}). Copy or download it again.") from error


def _read_page(wiki: Wiki, archive: Any, item: Any) -> Document | Redirect:
    wiki.stream.check_length(item.size)
    page = html.parse(wiki.stream, _LICENCE_NOTE.sub("", bytes(item.content).decode(errors="replace")))

    def title_at(address: str) -> str:
        if _ELSEWHERE.match(address):
            return ""
        path = posixpath.normpath(posixpath.join(posixpath.dirname(item.path), unquote(address.partition("#")[0])))
        return str(archive.get_entry_by_path(path).title) if archive.has_entry_by_path(path) else ""

    # ZIM cannot redirect to a section, so a page of its own does.
    refresh = page.xpath("string(head/meta[@http-equiv='refresh']/@content)")
    if target := title_at(refresh.partition("=")[2].strip("'\" ")):
        return Redirect(item.title, target)
    url = page.xpath("string(//link[@rel='canonical']/@href)")
    content = _content(page, wiki.openings)
    mentions = []
    for link in content.iter("a"):
        title = title_at(link.get("href", "").strip())
        link.set("href", f"/wiki/{quote(title, safe='')}" if title else "")
        if title and link.text_content().strip():
            mentions.append(Mention(str(link.text_content()), title))
    draft = Draft(wiki.stream, item.title)
    html.add_page(draft, content)
    return replace(wiki.finish(draft, mentions), url=url if url.startswith("http") else None)


def _content(page: HtmlElement, openings: bool) -> HtmlElement:
    content = page.get_element_by_id("mw-content-text", page)
    unwanted, skipping = [], False
    for element in content.iterdescendants():
        if element.tag == "h2":
            skipping = openings or element.text_content().strip().removesuffix("[edit]").lower() in APPENDICES
        is_aside = element.tag in ("h1", "figure", "nav", "footer") or _HIDDEN.search(element.get("style", ""))
        if is_aside or not _ASIDES.isdisjoint(element.get("class", "").split()):
            unwanted.append(element)
        if skipping:  # emptied, not dropped: it may wrap the next section's heading too
            element.text = element.tail = None
    html.drop(content, unwanted)
    return content
