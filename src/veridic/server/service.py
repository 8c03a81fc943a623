"""Claims, documents, answers and articles to screen, each through the batches that all requests share."""

from asyncio import to_thread
from collections.abc import AsyncGenerator, Callable, Iterable, Sequence
from contextlib import aclosing
from functools import cache
from threading import Lock
from typing import Generic, TypeVar

from veridic.checker import Checker, supplied
from veridic.claims.admission import admit
from veridic.claims.article import Manuscript, answer_article, article_of
from veridic.claims.finder import Outline
from veridic.claims.summary import summarise
from veridic.errors import ClaimError, LibraryError
from veridic.library.index import Snapshot
from veridic.library.library import Library
from veridic.records import Claim, Rejected, Report, Result
from veridic.screen.screener import Screener
from veridic.screen.screening import Screening
from veridic.server.batcher import Batcher
from veridic.sources import articles
from veridic.sources.supplied import Answer

Model = TypeVar("Model")
Results = AsyncGenerator[Result | Rejected]
EMPTY = "The library is empty, so there is nothing to check against. Add documents on the page, or with `veridic add`."


class _Once(Generic[Model]):
    """Made by whichever thread needs it first."""

    def __init__(self, make: Callable[[], Model]) -> None:
        self._make, self._lock = cache(make), Lock()

    def __call__(self) -> Model:
        with self._lock:
            return self._make()


class Service:
    """The checker needs no library of its own: each claim is paired here with what it is checked against."""

    def __init__(self, library: Library, checker: Callable[[], Checker]) -> None:
        self.library = library
        self._checker, self._screener = _Once(checker), _Once(Screener)
        self._claims = Batcher(self._check_batch)
        self._articles: Batcher[articles.Article, Screening] = Batcher(lambda each: self._screener().screen_batch(each))

    def load(self) -> None:
        self._checker().load()
        self._checker().outline(article_of("This loads the model that finds claims."))

    async def check(self, claim: Claim) -> Result:
        if isinstance(admitted := admit(claim, 1), Rejected):
            raise ClaimError(admitted.error)
        (result,) = [each async for each in self._claims.stream([(admitted, None)])]
        if isinstance(result, Rejected):
            raise ClaimError(result.error)
        return result

    async def check_many(self, claims: Iterable[str | Claim], against: Snapshot | None = None) -> Results:
        """All against the library as it is now, which fails here, before there is a stream, if it is empty."""
        snapshot = against or await to_thread(self._snapshot)
        admitted = await to_thread(lambda: [admit(claim, number) for number, claim in enumerate(claims, 1)])
        return self._claims.stream((claim, snapshot) for claim in admitted)

    async def outline(self, article: Manuscript, question: str | None = None, top: int | None = None) -> Outline:
        return await to_thread(lambda: self._checker().outline(article, question, top))

    async def check_document(self, article: Manuscript, top: int | None = None) -> Report:
        return await self._report(article, await self.outline(article, top=top))

    async def check_answer(self, answer: Answer) -> Report:
        sources = None if answer.sources is None else await to_thread(supplied, answer.sources)
        article = await to_thread(answer_article, answer.text)
        outline = await self.outline(article, answer.question)
        return await self._report(article, outline, sources, 1 if answer.id is None else answer.id)

    def screen(self, found: Iterable[articles.Article]) -> AsyncGenerator[Screening]:
        return self._articles.stream(found)

    async def _report(
        self, article: Manuscript, outline: Outline, against: Snapshot | None = None, report_id: int | str | None = None
    ) -> Report:
        async with aclosing(await self.check_many((each.claim for each in outline.assertions), against)) as results:
            return summarise(article, outline, [result async for result in results], report_id)

    def _snapshot(self) -> Snapshot:
        try:
            return self.library.snapshot()
        except LibraryError:
            if not self.library.files():  # its own message names options that a server does not take
                raise LibraryError(EMPTY) from None
            raise

    def _check_batch(self, claims: Sequence[tuple[Claim | Rejected, Snapshot | None]]) -> list[Result | Rejected]:
        library = cache(self._snapshot)
        return self._checker().check_questions([(claim, against or library()) for claim, against in claims])
