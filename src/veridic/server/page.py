"""The page, and the routes that only it uses. All markup is made here, by the report's templates."""

from asyncio import to_thread
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, PackageLoader
from pydantic import BaseModel, PositiveInt

from veridic.claims.admission import LONGEST, admit
from veridic.claims.article import Manuscript
from veridic.errors import ClaimError
from veridic.language.sentences import split_sentences
from veridic.records import Rejected
from veridic.reports import findings, html, output, screen_page, screen_wording
from veridic.reports.page import TEMPLATES, joined
from veridic.screen.screening import NOTICE, Screening
from veridic.server.api import Name
from veridic.server.bodies import FILE_BYTES, DocumentBody
from veridic.server.received import article_in, articles_in, received
from veridic.server.replies import Json, JsonLines
from veridic.server.service import Service
from veridic.server.sheet import Entries, Entry, Sheet, corrections, sheet_for_article, sheet_for_claim

_TEMPLATES = TEMPLATES.overlay(loader=ChoiceLoader([PackageLoader(__package__), PackageLoader("veridic.reports")]))
_SHEET_BYTES = 100_000_000  # a result takes about 3 kB


class Selected(BaseModel):
    number: int
    written: str
    entry: Entry


def _rendered(template: str, **context: object) -> str:
    return _TEMPLATES.get_template(template).render(**html.VOCABULARY, **context)


def _card(screening: Screening) -> dict[str, object]:
    article = screening.article
    row: dict[str, object] = {"reliability": screening.reliability, "name": screen_wording.name(screening)}
    if screening.reliability is None:
        return row | {"note": screening.note}
    document = {"text": article.text, "title": article.title, "date": article.date}
    return row | {"html": screen_page.screening_card(screening), "document": document}


def page(service: Service) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    async def begun(article: Manuscript) -> Response:
        return Json(sheet_for_article(article, await service.outline(article)).model_dump())

    @router.get("/")
    async def shell() -> Response:
        return HTMLResponse(_rendered("app.html", notice=NOTICE, file_bytes=FILE_BYTES))

    @router.get("/static/shared.css")
    async def shared_styles() -> Response:
        return Response(joined("page.css", "claim.css", "panel.css", "screen.css"), media_type="text/css")

    @router.post("/page/text")
    async def begin_text(body: DocumentBody) -> Response:
        """One sentence is checked as it stands, as `veridic check` would, even if it reads like an opinion."""
        text = body.text.strip()
        if len(text) > LONGEST or "\n\n" in text or len(split_sentences(text)) > 1:
            return await begun(await to_thread(body.as_article))
        if isinstance(claim := admit(text, 1), Rejected):
            raise ClaimError(claim.error)
        return Json(sheet_for_claim(claim.text).model_dump())

    @router.post("/page/file", max_body_size=FILE_BYTES)
    async def begin_file(request: Request, name: Name) -> Response:
        async with received(request.stream(), name) as path:
            article = await to_thread(article_in, path, name)
        return await begun(article)

    @router.post("/page/screen", max_body_size=FILE_BYTES)
    async def screen(request: Request, name: Name) -> Response:
        async with received(request.stream(), name) as path:
            found = await to_thread(articles_in, path, name)
        return JsonLines(service.screen(found), len(found), _card)

    router.include_router(_showing)
    return router


_showing = APIRouter(prefix="/page/show", max_body_size=_SHEET_BYTES)


@_showing.post("/text")
def show_text(sheet: Sheet) -> Response:
    return HTMLResponse(_rendered("text.html", report=sheet.as_report()))


@_showing.post("/tally")
def show_tally(given: Annotated[dict[str, PositiveInt], Body()]) -> Response:
    counts = {outcome: count for outcome in findings.WORST_FIRST if (count := given.get(outcome.key))}
    return HTMLResponse(_rendered("tally.html", counts=counts))


@_showing.post("/claim")
def show_claim(selected: Selected) -> Response:
    finding = findings.Finding(selected.number, selected.entry.outcome, selected.written)
    return HTMLResponse(_rendered("selected.html", finding=finding, entry=selected.entry))


@_showing.post("/report/{name}")
def export_report(name: str, sheet: Sheet) -> Response:
    return Response(output.export([sheet.as_report()], name), media_type=output.FORMATS[name].media_type)


@_showing.post("/corrections")
def export_corrections(entries: Entries) -> Response:
    return Response("".join(corrections(entries)), media_type=JsonLines.media_type)
