"""What is found in an article, before any of it is checked."""

from dataclasses import dataclass

from veridic.records import Claim, Skipped, Span


@dataclass(frozen=True, slots=True)
class Assertion:
    text: str  # made to stand alone
    span: Span  # of its own words, in the article's text
    importance: float  # from 0 to 1
    sentence: str  # the whole sentence that it is part of, made to stand alone
    topic: str | None = None  # the question that it answers, or what its part of the article is about

    @property
    def claim(self) -> Claim:
        return Claim(self.text, topic=self.topic)


@dataclass(frozen=True, slots=True)
class Outline:
    """Both in the article's order. No two spans overlap."""

    assertions: tuple[Assertion, ...]
    skipped: tuple[Skipped, ...]
