"""Version 1 of the HTTP API."""

from asyncio import to_thread
from dataclasses import dataclass
from importlib.metadata import version
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response

from veridic.claims.article import Manuscript
from veridic.claims.summary import described, placed
from veridic.records import Rejected, Report, Result
from veridic.screen.screening import Screening
from veridic.server.bodies import FILE_BYTES, AnswerBody, ClaimBody, ClaimsBody, DocumentBody, ScreenBody
from veridic.server.holdings import Changed, Contents, Holdings, Progress
from veridic.server.received import article_in, articles_in, received
from veridic.server.replies import Failure, Json, JsonLines
from veridic.server.service import Service

VERSION = version("veridic")
Name = Annotated[
    str, Query(min_length=1, max_length=4096, description="The file's name: a label, never a path to read.")
]
Stream = Annotated[bool, Query(description="JSON lines, a claim each, as they are ready. If false, one whole report.")]

_FAILURES = {
    400: "The request cannot be read.",
    401: "The token is missing or wrong.",
    403: "The Host or Origin is not this server's.",
    404: "No file has the name.",
    409: "The library is empty, or cannot be used now.",
    413: "The body is over the limit.",
    422: "The input cannot be checked or read.",
    429: "The queue is full.",
    503: "A model cannot be loaded.",
}
_FILE: dict[str, Any] = {
    "max_body_size": FILE_BYTES,
    "openapi_extra": {
        "requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
    },
}


@dataclass(frozen=True, slots=True)
class Health:
    status: Literal["ok"]
    version: str


def _lines(*kinds: type, **settings: Any) -> dict[str, Any]:
    """Describes a route that streams. The kinds are named by other routes, which puts them among the components."""
    item = {"anyOf": [{"$ref": f"#/components/schemas/{kind.__name__}"} for kind in (*kinds, Failure)]}
    content = {JsonLines.media_type: {"schema": item if kinds else {"type": "object"}}}
    return {
        "responses": {200: {"description": "In JSON lines, the schema is that of each line.", "content": content}},
        **(settings or {"response_class": Response}),
    }


def api(service: Service, holdings: Holdings) -> APIRouter:
    failures: dict[int | str, Any] = {code: {"model": Failure, "description": why} for code, why in _FAILURES.items()}
    router = APIRouter(prefix="/v1", responses=failures, generate_unique_id_function=lambda route: route.name)

    async def checked(article: Manuscript, top: int | None, stream: bool) -> Response:
        if not stream:
            return Json(await service.check_document(article, top))
        assertions = (await service.outline(article, top=top)).assertions
        results, due = await service.check_many(each.claim for each in assertions), iter(assertions)
        return JsonLines(results, len(assertions), lambda result: placed(next(due), result))

    @router.post("/check", response_model=Result)
    async def check(body: ClaimBody) -> Response:
        """One claim, against the library."""
        return Json(await service.check(body.as_claim()))

    @router.post("/claims", **_lines(Result, Rejected))
    async def check_claims(body: ClaimsBody) -> Response:
        """A line for each claim, in order. One that cannot be checked has an `error` in its place."""
        return JsonLines(await service.check_many(body.as_claims()), len(body.claims))

    @router.post("/documents", **_lines(Result, Rejected, response_model=Report))
    async def check_document(body: DocumentBody, stream: Stream = True) -> Response:
        """Every claim in a text."""
        return await checked(await to_thread(body.as_article), body.top, stream)

    @router.post("/documents/file", **_lines(Result, Rejected, response_model=Report), **_FILE)
    async def check_file(
        request: Request,
        name: Name,
        stream: Stream = True,
        date: str | None = None,
        top: Annotated[int | None, Query(ge=1)] = None,
    ) -> Response:
        """Every claim in the file that is the body. The name's extension says how to read it."""
        async with received(request.stream(), name) as path:
            article = await to_thread(article_in, path, name)
        return await checked(described(article, None, date), top, stream)

    @router.post("/answers", response_model=Report)
    async def check_answer(body: AnswerBody) -> Response:
        """Every claim in an answer, against its sources."""
        return Json(await service.check_answer(body.as_answer()))

    @router.post("/screen", **_lines())
    async def screen(body: ScreenBody) -> Response:
        """A line for each article, in order, as `veridic screen --json` writes it. It rates style, not truth."""
        return JsonLines(service.screen(body.as_articles()), len(body.articles), Screening.as_row)

    @router.post("/screen/file", **_lines(), **_FILE)
    async def screen_file(request: Request, name: Name) -> Response:
        """The same, for the articles in the file that is the body."""
        async with received(request.stream(), name) as path:
            found = await to_thread(articles_in, path, name)
        return JsonLines(service.screen(found), len(found), Screening.as_row)

    @router.get("/library", response_model=Contents)
    async def list_library() -> Response:
        """What the library holds."""
        return Json(await to_thread(holdings.contents))

    @router.put("/library/files", response_model=Changed, **_FILE)
    async def put_file(request: Request, name: Name) -> Response:
        """Keep the body in the library, in place of any upload of the same name."""
        async with received(request.stream(), name) as path:
            return Json(await holdings.put(name, path))

    @router.delete("/library/files", response_model=Changed)
    async def remove_file(name: Name) -> Response:
        """Take a file out of the library, by the name that it is listed under."""
        return Json(await holdings.remove(name))

    @router.get("/library/progress", response_model=Progress)
    async def library_progress() -> Response:
        """How far the reading of an upload has come."""
        return Json(holdings.progress)

    @router.get("/health", response_model=Health)
    async def health() -> Response:
        """The server answers only once its models are loaded."""
        return Json(Health("ok", VERSION))

    return router
