"""Claims, documents and answers in; results out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from veridic.batching import stream_batches
from veridic.claims.admission import admit
from veridic.claims.article import Manuscript, answer_article, article_of, read_articles
from veridic.claims.finder import ClaimFinder, Outline
from veridic.claims.summary import described, shortened, summarise
from veridic.errors import ClaimError, LibraryError, SourceError
from veridic.graph.checking import GraphChecker
from veridic.library.index import Snapshot
from veridic.library.library import Library
from veridic.library.supplied import Supplied
from veridic.records import Claim, Effort, Engine, Rejected, Report, Result
from veridic.sources.supplied import Answer, Passage, documents_of
from veridic.text.pipeline import Pipeline
from veridic.text.rarity import general_idf

if TYPE_CHECKING:
    from veridic.graph.triples import Triple

Question = tuple[Claim | Rejected, Snapshot]


class _Pipeline(Protocol):
    def __call__(self, claims: Sequence[Question]) -> list[Result | Rejected]: ...

    def load(self) -> None: ...

    @property
    def seconds(self) -> dict[str, float]: ...


class Online(Protocol):
    def snapshot_for(self, claim: str) -> Snapshot: ...


def supplied(sources: Iterable[Passage] | Passage) -> Snapshot:
    return Supplied(documents_of(sources), general_idf)


class Checker:
    """Make one and keep it: it holds the models. Threads may share it. With no library, it checks only answers that
    bring their own sources."""

    def __init__(
        self,
        library: Library | Online | None = None,
        *,
        engine: Engine | str = Engine.DEFAULT,
        effort: Effort | str = Effort.BALANCED,
        model: str | PathLike[str] | None = None,
        judge: str | Path | None = None,
        source: str | None = None,
        as_of: date | None = None,
        parser: bool = False,
    ) -> None:
        for name, given, choices in (("effort", effort, list(Effort)), ("engine", engine, list(Engine))):
            if given not in choices:
                raise ValueError(f"There is no {name} {given!r}. Choose from {', '.join(choices)}.")
        self._library, self._narrowing = library, (source, as_of)
        if isinstance(library, Library):
            library.snapshot(source, as_of)  # a missing library should not cost a download to find out
        elif source or as_of:
            raise LibraryError("A source pattern or an as-of date narrows a library. Name one, or leave them out.")
        self._finder = ClaimFinder()
        self._pipeline: _Pipeline
        if engine == Engine.EMBA:
            from veridic.emba.pipeline import EmbaPipeline

            self._pipeline = EmbaPipeline(model)
            self._graph = GraphChecker(lambda: Pipeline(Effort(effort), None, judge).engine, parser=parser)
        else:
            self._pipeline = text = Pipeline(Effort(effort), model, judge)
            self._graph = GraphChecker(lambda: text.engine, parser=parser)

    def load(self) -> None:
        """Load now the models that check claims. Otherwise each is loaded when a claim first needs it."""
        self._pipeline.load()

    @property
    def seconds(self) -> dict[str, float]:
        """The processor time that each model has taken so far."""
        return self._pipeline.seconds

    def check(self, claim: str | Claim) -> Result:
        (result,) = self.check_batch([admit(claim, 1)])
        if isinstance(result, Rejected):
            raise ClaimError(result.error)
        return result

    def check_many(self, claims: Iterable[str | Claim | Rejected]) -> Iterator[Result | Rejected]:
        """Stream results in the claims' order. A claim that cannot be checked is a `Rejected` in its place."""
        if isinstance(claims, str):
            raise ClaimError("check_many takes a list of claims, not one text. Use check for a single claim.")
        return stream_batches(self.check_batch, (admit(claim, number) for number, claim in enumerate(claims, 1)))

    def check_document(
        self,
        document: str | PathLike[str],
        *,
        title: str | None = None,
        date: date | str | None = None,
        top: int | None = None,
    ) -> Report:
        """Check every claim in a text, or in the file at a `Path`. "Last year" is read from its date."""
        if isinstance(document, str):
            article = article_of(document, title=title, date=date)
        else:
            article, *others = islice(read_articles(Path(document)), 2)
            if others:
                raise SourceError(f"{document} holds several documents. Give each one's text.")
            article = described(article, title, date)
        outline = self.outline(article, top=top)
        return summarise(article, outline, self.check_many(each.claim for each in outline.assertions))

    def check_answer(
        self, answer: str, sources: Iterable[Passage] | Passage | None = None, question: str | None = None
    ) -> Report:
        """Check every claim in an answer against its sources or, if it is given none, against the library."""
        return self._check_answer(Answer(answer, sources, question))

    def check_answers(self, answers: Iterable[Answer | Rejected]) -> Iterator[Report | Rejected]:
        """Stream reports in the answers' order. An answer that cannot be checked is a `Rejected` in its place."""
        return stream_batches(
            lambda batch: [self._answer_or_cause(*each) for each in batch], enumerate(answers, 1), largest=1
        )

    def check_triples(self, triples: "Iterable[Sequence[str] | Triple | Rejected]") -> Iterator[Result | Rejected]:
        """Stream results for (head, relation, tail) rows, by id or by name, against the library's facts."""
        if not isinstance(self._library, Library):
            raise LibraryError("Triples are checked against a library's facts. Name a library.")
        return self._graph.check_triples(triples, self._library.snapshot(*self._narrowing))

    def outline(self, article: Manuscript, question: str | None = None, top: int | None = None) -> Outline:
        """The claims in an article, unchecked."""
        return shortened(self._finder(article, question), top)

    def check_batch(self, claims: Sequence[Claim | Rejected]) -> list[Result | Rejected]:
        """Claims that were admitted, all at once and in the caller's thread."""
        if self._library is None:
            raise LibraryError("There is nothing to check against. Give the answer's sources, or name a library.")
        if isinstance(self._library, Library):
            library = self._library.snapshot(*self._narrowing)
            return self.check_questions([(claim, library) for claim in claims])
        search, nothing = self._library.snapshot_for, supplied([])
        return self.check_questions(
            [(claim, search(claim.text) if isinstance(claim, Claim) else nothing) for claim in claims]
        )

    def check_questions(self, questions: Sequence[Question]) -> list[Result | Rejected]:
        """The same, each with what it is checked against."""
        return self._graph(questions, self._pipeline(questions))

    def _answer_or_cause(self, number: int, answer: Answer | Rejected) -> Report | Rejected:
        if isinstance(answer, Rejected):
            return answer
        answer_id = number if answer.id is None else answer.id
        if answer.sources is None and self._library is None:
            return Rejected(answer_id, answer.text, "The answer has no sources. Give them, or name a library.")
        try:
            return self._check_answer(replace(answer, id=answer_id))
        except (ClaimError, SourceError) as error:
            return Rejected(answer_id, None, str(error))

    def _check_answer(self, answer: Answer) -> Report:
        article = answer_article(answer.text)
        outline = self.outline(article, answer.question)
        claims = [admit(each.claim, number) for number, each in enumerate(outline.assertions, 1)]
        if answer.sources is None:
            results = stream_batches(self.check_batch, claims, first=8)
        else:
            sources = supplied(answer.sources)
            results = stream_batches(self.check_questions, ((claim, sources) for claim in claims), first=8)
        return summarise(article, outline, results, answer.id)
