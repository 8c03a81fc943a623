"""How well claims are told from other sentences, on ClaimBuster and Factcheck-Bench."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import islice
from pathlib import Path
from typing import Any

from veridic.claims.article import article_of
from veridic.claims.finder import ClaimFinder
from veridic.claims.model import WORTH
from veridic.errors import SourceError
from veridic.progress import Track
from veridic.records import Span
from veridic.sources.fields import whole_number
from veridic.sources.rows import read_records

_VERDICTS = ("-1", "0", "1")


def read_claimbuster(path: Path) -> Iterator[tuple[str, int]]:
    """Each sentence, and its place in `WORTH`."""
    for number, row in enumerate(read_records(path), 1):
        verdict = whole_number(row.get("verdict"))
        if not row.get("text") or verdict not in _VERDICTS:
            raise SourceError(f"Row {number} of {path} needs a text, and a verdict of -1, 0 or 1, as in ClaimBuster.")
        yield str(row["text"]), _VERDICTS.index(verdict)


def evaluate_claims(path: Path, skip: int, model: Path | None, track: Track) -> dict[str, object]:
    rows = list(islice(read_records(path), skip, None))
    if not rows:
        raise SourceError(f"{path} has no rows to score. Check the file, and --skip.")
    finder = ClaimFinder(model)
    if "response" not in rows[0]:
        return _worth_figures(list(read_claimbuster(path))[skip:], finder)
    try:
        return _skipping_figures(track(rows, "Finding claims"), finder)
    except (KeyError, AttributeError, TypeError) as error:
        raise SourceError(f"{path} is not in Factcheck-Bench's format ({error}). Name that file.") from error


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 3) if whole else None


def _worth_figures(rows: list[tuple[str, int]], finder: ClaimFinder) -> dict[str, object]:
    worthy = len(WORTH) - 1
    said = [analysis.worth.argmax() == worthy for analysis in finder.analyse([text for text, _ in rows])]
    true = [worth == worthy for _, worth in rows]
    right, called = sum(bool(a and b) for a, b in zip(said, true, strict=True)), int(sum(said))
    return {
        "sentences": len(rows),
        "precision": _share(right, called),
        "recall": _share(right, sum(true)),
        "f1": _share(2 * right, called + sum(true)),
    }


def _skipping_figures(answers: Iterable[dict[str, Any]], finder: ClaimFinder) -> dict[str, object]:
    """A sentence is kept if claims cover most of it."""
    kept: dict[bool, list[bool]] = {True: [], False: []}
    for answer in answers:
        text = answer["response"]
        spans = [claim.span for claim in finder(article_of(text), answer["prompt"]).assertions]
        for sentence in answer["sentences"].values():
            start, end = _place(sentence["text"], text)
            covered = sum(max(0, min(end, last) - max(start, first)) for first, last in spans)
            kept[sentence["sentence_checkworthiness"] == "yes"].append(2 * covered > end - start)
    return {
        "checkable": len(kept[True]),
        "checkable_kept": _share(sum(kept[True]), len(kept[True])),
        "others": len(kept[False]),
        "others_skipped": _share(kept[False].count(False), len(kept[False])),
    }


def _place(sentence: str, text: str) -> Span:
    """The benchmark's sentences were retouched, so one that is not in the text is placed by its longest stretch."""
    if (start := text.find(sentence)) >= 0:
        return start, start + len(sentence)
    _, start, length = SequenceMatcher(None, sentence, text, autojunk=False).find_longest_match()
    return start, start + length
