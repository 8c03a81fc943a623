"""Which sentences each model sees, and in what form."""

from collections.abc import Sequence
from itertools import groupby

from veridic.runtime.encoder import CrossEncoder
from veridic.text.case import Case, ranked_merit
from veridic.text.context import section_of
from veridic.text.retrieval import Candidate, titled


def rank(cases: Sequence[Case], ranker: CrossEncoder, most: int, margin: float) -> None:
    """Rank the sentences whose promise is within the margin of the best: few where one stands out, many where none."""
    chosen = [
        (case, candidate)
        for case in cases
        for candidate in case.pool[:most]
        if candidate.rank is None and candidate.promise >= case.pool[0].promise - margin
    ]
    for (_, candidate), logits in zip(chosen, ranker(_pairs(chosen)).logits.tolist(), strict=True):
        candidate.rank = logits[0]


def read(cases: Sequence[Case], reader: CrossEncoder, most: int, margin: float) -> None:
    """The same for the reader, by the ranker's order."""
    chosen = []
    for case in cases:
        best = sorted((c for c in case.pool if c.rank is not None), key=ranked_merit, reverse=True)[:most]
        chosen += [(case, c) for c in best if ranked_merit(c) >= ranked_merit(best[0]) - margin]
    read_all(chosen, reader)


def read_all(chosen: Sequence[tuple[Case, Candidate]], reader: CrossEncoder) -> None:
    unread = [(case, candidate) for case, candidate in chosen if candidate.reading is None]
    for (_, candidate), reading in zip(unread, reader(_pairs(unread)).logits, strict=True):
        candidate.reading = reading


def _pairs(candidates: Sequence[tuple[Case, Candidate]]) -> list[tuple[str, str]]:
    return [(case.text, candidate.text) for case, candidate in candidates]


def joined(candidates: Sequence[Candidate]) -> str:
    """Sentences as one text: each document's together and in its own order, under its title."""
    documents: dict[tuple[str, str], dict[tuple[int, str], str | None]] = {}
    for candidate in candidates:
        lines = documents.setdefault((candidate.document.source, candidate.document.title), {})
        lines[candidate.sentence.line, candidate.asserted] = section_of(candidate)
        if candidate.before:
            lines[candidate.before.line, candidate.before.text] = section_of(candidate)
    return " ".join(
        titled(title, section, " ".join(text for _, text in group))
        for (_, title), lines in documents.items()
        for section, group in groupby(sorted(lines), lines.get)
    )
