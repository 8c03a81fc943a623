"""Claims that come with their evidence, as in VitaminC: each is checked against its own passage alone."""

from collections.abc import Iterator
from pathlib import Path

from veridic.errors import SourceError
from veridic.evaluation.fever import Gold
from veridic.library.index import Index, Snapshot
from veridic.records import Claim, Document, Sentence
from veridic.sources.labelled import read_labelled


def read_pairs(path: Path) -> Iterator[tuple[Gold, Snapshot]]:
    for number, row in enumerate(read_labelled(path, {}), 1):
        if row.label is None or not row.evidence:
            raise SourceError(f"Row {number} of {path} needs a claim, its evidence and a label. Give all three.")
        documents = (Document("", quote.title, (Sentence(quote.text, 0),)) for quote in row.evidence)
        yield Gold(Claim(row.claim, number), row.label, ()), Index.of(documents)
