"""The values that pass between Veridic's parts, and out to its users."""

from dataclasses import dataclass
from enum import StrEnum

Span = tuple[int, int]  # character offsets, as in a slice


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    line: int  # its number in the document, from 0, as in FEVER
    section: str | None = None
    page: int | None = None  # of a PDF, from 1
    links: tuple[str, ...] = ()  # the names of what it links to


@dataclass(frozen=True, slots=True)
class Document:
    source: str  # the file that it was read from
    title: str
    sentences: tuple[Sentence, ...]
    id: str | None = None  # its name in a file of many documents, such as FEVER's page id
    url: str | None = None
    date: str | None = None  # ISO 8601


@dataclass(frozen=True, slots=True)
class Claim:
    text: str
    id: int | str | None = None


@dataclass(frozen=True, slots=True)
class Rejected:
    """A row of a batch that could not be checked. It keeps the row's place in the output."""

    id: int | str | None
    claim: str | None
    error: str


class Verdict(StrEnum):
    SUPPORTED = "supported"
    REFUTED = "refuted"
    NOT_ENOUGH_EVIDENCE = "not_enough_evidence"
    DISPUTED = "disputed"


class Stance(StrEnum):
    SUPPORTS = "supports"
    REFUTES = "refutes"
    NEUTRAL = "neutral"


class Effort(StrEnum):
    FAST = "fast"
    BALANCED = "balanced"
    THOROUGH = "thorough"


@dataclass(frozen=True, slots=True)
class Evidence:
    source: str
    document: str | None
    title: str
    section: str | None
    line: int
    page: int | None
    url: str | None
    date: str | None
    text: str
    stance: Stance
    score: float
    marks: tuple[Span, ...]  # the deciding words in the text


@dataclass(frozen=True, slots=True)
class Result:
    id: int | str | None
    claim: str
    verdict: Verdict
    confidence: float
    reason: str
    evidence: tuple[Evidence, ...]
    marks: tuple[Span, ...]  # the deciding words in the claim
