"""Documents to the index's entries, one a passage, and back."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import astuple
from functools import lru_cache
from pathlib import Path
from typing import Any

import tantivy

from veridic.language.words import name_key, unqualified
from veridic.library.names import HAS_NAMES, link_terms, page_key, redirect_term
from veridic.library.passages import passages
from veridic.library.schema import entry, terms
from veridic.records import Document, Redirect, Review, Sentence
from veridic.sources.links import section_url

IS_REVIEW = ("kind", "review")
REVIEWED = "?"  # marks a fact-check's terms among the names, where no search for evidence can meet them


@lru_cache(maxsize=64)
def day_number(iso: str) -> int:
    """As YYYYMMDD, with zeros for what the date leaves out."""
    return int(re.sub(r"\D", "", iso[:10]).ljust(8, "0"))


def passage_entries(document: Document, reading: str, *, is_cut: bool = False) -> Iterator[tantivy.Document]:
    """`is_cut` says that the document is already one passage."""
    names = [("name", name_key(unqualified(document.title)))]
    if document.id is None:  # other documents link to this one by its file's name
        names = list({*names, ("name", name_key(Path(document.source).stem))})
    links: list[tuple[str, str]] = []
    if document.mentions is not None:
        names.append(("name", page_key(document.title)))
        links = [HAS_NAMES, *[("name", term) for term in link_terms(document.mentions)]]
    day = day_number(document.date or "")
    for passage in [document.sentences] if is_cut else passages(document):
        rows = [(s.text, s.line, s.section, s.page, s.links) for s in passage]
        url = document.url if document.mentions is None else section_url(document.url, passage[0].section)
        record = (document.source, document.title, rows, document.id, url, document.date)
        # The title stands twice, which weights it.
        words = " ".join([document.title, document.title, passage[0].section or "", *[s.text for s in passage]])
        if document.review:
            marked = (("name", REVIEWED + term) for term in dict.fromkeys(terms(words)))
            yield entry((*record, *astuple(document.review)), reading, [IS_REVIEW, *marked], day)
        else:
            yield entry(record, reading, [("words", words), *names, *links], day)
            links = []  # a page counts once for each


def redirects_entry(redirects: Iterable[Redirect], reading: str) -> tantivy.Document:
    return entry(None, reading, [HAS_NAMES, *(("name", redirect_term(redirect)) for redirect in redirects)])


def stored_passage(record: list[Any]) -> Document:
    source, title, rows, name, url, day, *review = record
    sentences = tuple([Sentence(text, line, section, page, tuple(links)) for text, line, section, page, links in rows])
    return Document(source, title, sentences, name, url, day, Review(*review) if review else None)
