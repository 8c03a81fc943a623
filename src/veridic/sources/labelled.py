"""Labelled files, in the formats that people have, as claims with the sentences that decide them."""

import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from veridic.errors import SourceError
from veridic.labels import NEUTRAL, parse_label
from veridic.sources.fever import detokenise, page_title
from veridic.sources.fields import first_value
from veridic.sources.rows import read_records
from veridic.sources.streams import read_lines
from veridic.sources.tables import WORKBOOKS

_CLAIM, _EVIDENCE = ("claim", "hypothesis", "sentence2"), ("evidence", "premise", "sentence1")
_LABEL, _TITLE = ("label", "gold_label", "verdict"), ("title", "page")
_NO_CONSENSUS = "-"  # SNLI's and MultiNLI's label for a pair that their authors leave out

Pages = Mapping[tuple[str, int], str]  # FEVER's page id and line, to that sentence


@dataclass(frozen=True, slots=True)
class Quote:
    title: str
    text: str
    section: str | None = None


@dataclass(frozen=True, slots=True)
class Labelled:
    claim: str
    label: int | None  # a search query has none
    evidence: tuple[Quote, ...]
    irrelevant: tuple[Quote, ...] = ()


def read_labelled(path: Path, pages: Pages) -> Iterator[Labelled]:
    if _is_ms_marco(path):
        yield from _read_triples(path)
        return
    for number, row in enumerate(read_records(path), 1):
        claim, spelling = first_value(row, _CLAIM), first_value(row, _LABEL)
        if spelling == _NO_CONSENSUS:
            continue
        label = parse_label(spelling)
        if not isinstance(claim, str) or label is None:
            raise SourceError(
                f"Row {number} of {path} needs a claim and a label (found: {', '.join(row)}; label {spelling!r}). "
                "Label it supported, refuted or not_enough_evidence."
            )
        try:
            yield Labelled(detokenise(claim), label, tuple(dict.fromkeys(_evidence(row, label, pages))))
        except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
            raise SourceError(
                f"Row {number} of {path} has no evidence that can be read ({error}). Give its text in an evidence "
                "column or, for FEVER's own files, name the wiki-pages with --documents."
            ) from error


def cited_lines(path: Path) -> Iterator[tuple[str, int]]:
    """The sentences that a file in FEVER's original format refers to without giving their text."""
    if not _is_ms_marco(path):
        for row in read_records(path):
            if isinstance(row.get("evidence"), list):
                with suppress(KeyError, OverflowError, TypeError, ValueError):  # reading the row names the cause
                    yield from _references(row)


def _references(row: dict[str, Any]) -> Iterator[tuple[str, int]]:
    for reference in chain.from_iterable(row["evidence"]):
        if len(reference) == 4 and reference[2] is not None:
            yield unicodedata.normalize("NFC", reference[2]), int(reference[3])


def _evidence(row: dict[str, Any], label: int, pages: Pages) -> Iterator[Quote]:
    given = first_value(row, _EVIDENCE)
    if "evidence_sentences" in row:
        yield from (Quote(page_title(s["page"] or ""), detokenise(s["text"])) for s in row["evidence_sentences"])
    elif isinstance(given, str):
        yield Quote(str(first_value(row, _TITLE) or ""), detokenise(given))
    elif given and all(isinstance(group, list) for group in given):
        yield from (Quote(page_title(page), pages[page, line]) for page, line in _references(row))
    elif label != NEUTRAL or given:
        raise ValueError("expected text")


def _is_ms_marco(path: Path) -> bool:
    """Its triples are three tab-separated texts, under no header."""
    if path.suffix.lower() in (*WORKBOOKS, ".parquet"):
        return False
    cells = next(read_lines(path), "").strip().split("\t")
    return len(cells) == 3 and all(cells) and not any(cell.strip('" ').lower() in _LABEL for cell in cells)


def _read_triples(path: Path) -> Iterator[Labelled]:
    for number, line in enumerate(read_lines(path), 1):
        cells = line.strip().split("\t")
        if len(cells) == 3 and not all(cell.isdecimal() for cell in cells):
            yield Labelled(cells[0], None, (Quote("", cells[1]),), (Quote("", cells[2]),))
        elif line.strip():
            raise SourceError(f"Line {number} of {path} is not a query and two passages. Use MS MARCO's text triples.")
