"""An article to the claims in it, each made to stand alone, and what was left out."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from threading import Lock

from veridic.claims.article import Manuscript
from veridic.claims.found import Assertion, Outline
from veridic.claims.model import SHIPPED, Analysis, SentenceModel
from veridic.progress import Track, silently

__all__ = ["Assertion", "ClaimFinder", "Outline"]


class ClaimFinder:
    """Loads its model on first use. Several threads may share one."""

    def __init__(self, model: Path | None = None) -> None:
        self._folder = model or SHIPPED
        self._loading = Lock()

    @cached_property
    def _model(self) -> SentenceModel:
        return SentenceModel(self._folder)

    def analyse(self, sentences: Sequence[str]) -> list[Analysis]:
        if not sentences:
            return []
        with self._loading:
            model = self._model
        return model(sentences)

    def __call__(self, article: Manuscript, question: str | None = None, track: Track = silently) -> Outline:
        """`question` is what the article answers, if it is an answer."""
        from veridic.claims.reading import outline_of  # a check of bare claims never needs the grammar

        return outline_of(article, question or "", self.analyse, track)
