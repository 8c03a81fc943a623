"""The values that pass between Veridic's parts, and out to its users."""

from dataclasses import dataclass, field
from enum import StrEnum

Span = tuple[int, int]  # character offsets, as in a slice


class Block(StrEnum):
    PARAGRAPH = "paragraph"
    ITEM = "item"
    ROW = "row"
    CODE = "code"


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    line: int  # its number in the document, from 0, as in FEVER
    section: str | None = None
    page: int | None = None  # of a PDF, from 1
    links: tuple[str, ...] = ()  # the names of what it links to
    opens: Block | None = field(default=None, compare=False)  # for laying out an article; a library does not keep it


@dataclass(frozen=True, slots=True)
class Review:
    publisher: str | None
    rating: str | None


@dataclass(frozen=True, slots=True)
class Mention:
    """A link in a wiki: the words that it shows, and the title of the page that it leads to."""

    text: str
    title: str


@dataclass(frozen=True, slots=True)
class Redirect:
    """Another name for a wiki's page. The page may come before it, after it, or in another file."""

    name: str
    title: str


@dataclass(frozen=True, slots=True)
class Document:
    source: str  # the file that it was read from
    title: str
    sentences: tuple[Sentence, ...]
    id: str | None = None  # its name in a file of many documents, such as FEVER's page id
    url: str | None = None
    date: str | None = None  # ISO 8601
    review: Review | None = None  # set on an earlier fact-check, whose one sentence is the claim that it rates
    # Set on a wiki's page, which others may link to in turn. A library counts them, and does not return them.
    mentions: tuple[Mention, ...] | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Claim:
    text: str
    id: int | str | None = None
    topic: str | None = None  # what the text that it comes from is about: it guides the search, and is not checked


@dataclass(frozen=True, slots=True)
class Rejected:
    """A row of a batch that could not be checked. It keeps the row's place in the output."""

    id: int | str | None
    claim: str | None
    error: str
    span: Span | None = None  # in a document


class Verdict(StrEnum):
    SUPPORTED = "supported"
    REFUTED = "refuted"
    NOT_ENOUGH_EVIDENCE = "not_enough_evidence"
    DISPUTED = "disputed"


class Stance(StrEnum):
    SUPPORTS = "supports"
    REFUTES = "refutes"
    NEUTRAL = "neutral"


class Engine(StrEnum):
    DEFAULT = "default"
    EMBA = "emba"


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
    before: str | None = None  # the neighbouring sentences, where they are in the same passage
    after: str | None = None


@dataclass(frozen=True, slots=True)
class FactCheck:
    """An earlier fact-check that a claim repeats."""

    claim: str
    title: str
    publisher: str | None
    rating: str | None
    url: str | None
    date: str | None
    source: str
    document: str | None
    score: float


@dataclass(frozen=True, slots=True)
class Edge:
    relation: str
    entity: str  # that it leads to
    forward: bool  # whether the fact reads in the direction of travel


@dataclass(frozen=True, slots=True)
class GraphPath:
    start: str
    edges: tuple[Edge, ...]
    weight: float  # its share of the model's attention


@dataclass(frozen=True, slots=True)
class HeatMap:
    """How much each word of a claim attends to each word of the evidence."""

    claim: tuple[str, ...]
    evidence: tuple[str, ...]
    weights: tuple[tuple[float, ...], ...]  # a row for each word of the claim, from 0 to 1


@dataclass(frozen=True, slots=True)
class Result:
    id: int | str | None
    claim: str
    verdict: Verdict
    confidence: float
    reason: str
    evidence: tuple[Evidence, ...]
    marks: tuple[Span, ...]  # the deciding words in the claim
    span: Span | None = None  # of the claim, in the document that it was found in
    importance: float | None = None  # how much a claim in a document matters, from 0 to 1
    fact_checks: tuple[FactCheck, ...] = ()
    probability: float | None = None  # that the claim's triple is true: a prediction, not a record
    paths: tuple[GraphPath, ...] = ()  # between the triple's entities, the weightiest first
    attention: HeatMap | None = None


class Skip(StrEnum):
    OPINION = "opinion"
    QUESTION = "question"
    GREETING = "greeting"
    REFUSAL = "refusal"
    HEADING = "heading"
    CODE = "code"
    BELOW_TOP = "below_top"  # a claim that was left out on request


@dataclass(frozen=True, slots=True)
class Skipped:
    text: str
    span: Span
    reason: Skip


@dataclass(frozen=True, slots=True)
class Report:
    """A checked document or answer. Every span is an offset into `text`, and no two overlap."""

    id: int | str | None
    title: str | None
    source: str | None
    url: str | None
    date: str | None
    text: str
    verdict: Verdict | None  # supported only if every claim is; None if the text makes no claim
    claims: tuple[Result | Rejected, ...]  # in the text's order
    skipped: tuple[Skipped, ...]
