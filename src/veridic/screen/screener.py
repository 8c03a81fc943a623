"""Articles in, screenings out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from veridic.batching import stream_batches
from veridic.errors import SourceError
from veridic.language.english import is_english
from veridic.runtime.arrays import Floats, softmax
from veridic.runtime.checkpoint import Checkpoint
from veridic.screen.furniture import without_markup
from veridic.screen.model import SHIPPED, Style
from veridic.screen.screening import Highlight, Screening, Status
from veridic.screen.windows import Impression, WindowReader
from veridic.screen.words import Reading, is_word, read_words
from veridic.sources.articles import Article, articles_to_screen

MAX_CHARACTERS = 1_000_000
_WORDS_A_HIGHLIGHT = 15
_MOST_HIGHLIGHTS = 40
_MOST_REPEATS = 3
_LANGUAGE_SAMPLE = 600


class Screener:
    """Rates articles by their style. Make one and keep it: it holds the model. Threads may share it."""

    def __init__(self, model: str | PathLike[str] | None = None) -> None:
        folder = Path(model or SHIPPED)
        self.style = Style.load(folder)
        self.reader = WindowReader(Checkpoint(folder))
        self._outlets = self.style.outlets

    def screen(self, article: str | Article) -> Screening:
        return self.screen_batch([_admit(article, 1)])[0]

    def screen_many(self, articles: Iterable[str | Article]) -> Iterator[Screening]:
        """Stream one screening for each article, in order and in constant memory. A string is an article's text."""
        if isinstance(articles, str):
            raise SourceError("screen_many takes a list of articles, not one text. Use screen for a single article.")
        return stream_batches(self.screen_batch, (_admit(each, number) for number, each in enumerate(articles, 1)))

    def screen_files(self, *sources: str | PathLike[str], column: str | None = None) -> Iterator[Screening]:
        """The same, for files, folders, tables and feeds."""
        return self.screen_many(articles_to_screen(sources, column))

    def screen_batch(self, articles: Sequence[Article]) -> list[Screening]:
        """An article's screening does not depend on the others."""
        prepared = list(map(self.prepare, articles))
        impressions = iter(self.reader([each for each in prepared if isinstance(each, Reading)]))
        return [
            self._screening(article, each, next(impressions)) if isinstance(each, Reading) else each
            for article, each in zip(articles, prepared, strict=True)
        ]

    def prepare(self, article: Article) -> Reading | Screening:
        """The words to read, or why the article is not judged."""
        if article.problem:
            return Screening(article, Status.UNREADABLE, note=article.problem)
        if len(article.text) + len(article.title or "") > MAX_CHARACTERS:
            note = f"It has over {MAX_CHARACTERS:,} characters. Split it into articles."
            return Screening(replace(article, text=""), Status.UNREADABLE, note=note)
        if not _is_mostly_english(" ".join(without_markup(article.text).split())):
            return Screening(
                article, Status.NOT_ENGLISH, note="It is not in English, the only language the model knows."
            )
        reading = read_words(article, self._outlets)
        if (length := reading.length) < (fewest := self.style.fewest_words):
            note = f"It is too short to judge: style needs {fewest} words, and it has {length}."
            return Screening(article, Status.TOO_SHORT, note=note)
        return reading

    def _screening(self, article: Article, reading: Reading, impression: Impression) -> Screening:
        logits = self.style.logits(reading, impression.logits)
        reliability = round(float(np.tanh(logits[0] / 2) + 1) / 2, 4)
        chances = zip(self.style.types, softmax(logits[1:]).tolist(), strict=True) if self.style.types else ()
        types = {name: round(chance, 3) for name, chance in sorted(chances, key=lambda pair: -pair[1])}
        # Attention has no sign, and also falls on words that argue against the score.
        agrees = self.style.lexicon.leanings(reading) * logits[0] > 0
        highlights = _highlights(article, reading, impression.attention * agrees)
        return Screening(article, Status.SCREENED, reliability, types, highlights, round(impression.share_read, 3))


def _admit(article: str | Article, number: int) -> Article:
    if isinstance(article, str):
        return Article(article, id=number)
    if not (isinstance(article, Article) and isinstance(article.text, str) and isinstance(article.title, str | None)):
        return Article("", id=number, problem=f"Item {number} is not an article. Give its text, or an Article.")
    return replace(article, id=number) if article.id is None else article


def _is_mostly_english(text: str) -> bool:
    """An opening can be a foreign quotation, or an English byline."""
    if len(text) <= 3 * _LANGUAGE_SAMPLE:
        return is_english(text)
    first, second, third = (text[len(text) * part // 3 :][:_LANGUAGE_SAMPLE] for part in range(3))
    verdict = is_english(first)
    return verdict if verdict == is_english(second) else is_english(third)


def _highlights(article: Article, reading: Reading, attention: Floats) -> tuple[Highlight, ...]:
    words, spans = reading.title.texts + reading.body.texts, reading.title.spans + reading.body.spans
    count = min(_MOST_HIGHLIGHTS, 1 + len(words) // _WORDS_A_HIGHLIGHT)
    places: list[int] = []
    uses: Counter[str] = Counter()
    for place in np.argsort(-attention, kind="stable").tolist():
        if len(places) == count or not attention[place]:
            break
        uses[word := words[place]] += 1
        if is_word(word) and uses[word] <= _MOST_REPEATS:
            places.append(place)
    highlights = []
    for place in places:
        part, text = ("title", article.title or "") if place < len(reading.title.texts) else ("text", article.text)
        weight = round(float(attention[place] / attention[places[0]]), 2)
        highlights.append(Highlight(text[slice(*spans[place])], part, spans[place], weight))
    return tuple(highlights)
