"""Passes an article's sentences through the model, and on to what takes them in order."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from veridic.claims.admission import LONGEST
from veridic.claims.article import Manuscript
from veridic.claims.found import Outline
from veridic.claims.outline import Analyse, Outliner, Read
from veridic.claims.segments import Role
from veridic.claims.topics import Topics
from veridic.claims.units import arranged, units_of
from veridic.language.sentences import split_sentences, tidy
from veridic.language.words import WORD
from veridic.progress import Track
from veridic.records import Skip, Skipped, Span

_BATCH = 64  # sentences: few enough that a server's short claim does not wait long behind them
_WORDS = re.compile(r"[^\W\d_]{2}")


def outline_of(article: Manuscript, prompt: str, analyse: Analyse, track: Track) -> Outline:
    outliner, topics = Outliner(article.date, analyse), Topics()
    if asked := _asked(prompt):
        outliner.ask(asked)
    for read, following in pairwise([*_read(article, analyse, track), None]):
        if read:
            outliner.add(read, following)
            topics.note(read.unit, read.analysis.tree)
    topic = asked if len(asked) <= LONGEST else None
    assertions = tuple(replace(each, topic=topic or topics.at(each.span[0])) for each in outliner.assertions)
    markup = _markup(article, sorted(each.span for parts in (assertions, outliner.skipped) for each in parts))
    return Outline(assertions, tuple(sorted([*outliner.skipped, *markup], key=lambda skipped: skipped.span)))


def _read(article: Manuscript, analyse: Analyse, track: Track) -> Iterator[Read]:
    units = [unit for segment in arranged(article.segments) for unit in units_of(segment)]
    for start in track(range(0, len(units), _BATCH), "Finding the claims"):
        batch = units[start : start + _BATCH]
        yield from map(Read, batch, analyse(["" if unit.segment.role == Role.CODE else unit.text for unit in batch]))


def _asked(prompt: str) -> str:
    sentences = [sentence for sentence in split_sentences(prompt.replace("`", "")) if WORD.search(sentence)] or [""]
    return next((sentence for sentence in reversed(sentences) if sentence.endswith("?")), sentences[-1])


def _markup(article: Manuscript, spans: list[Span]) -> Iterator[Skipped]:
    """Words that no reader sees as prose: front matter, comments, a link's address, a picture's description."""
    for (_, start), (end, _) in pairwise([(0, 0), *spans, (len(article.text), 0)]):
        if _WORDS.search(gap := article.text[start:end]):
            start += len(gap) - len(gap.lstrip())
            yield Skipped(tidy(gap), (start, start + len(gap.strip())), Skip.CODE)
