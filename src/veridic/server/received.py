"""Files that come as a request's body. The name that comes with one is a label, and never a path."""

import re
import tempfile
from collections.abc import AsyncIterable, AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path

from veridic.claims import article
from veridic.errors import SourceError
from veridic.sources import articles

MOST_ARTICLES = 10_000  # in one request to screen
_MOST_CHARACTERS = 50_000_000
_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_DEVICE = re.compile(r"(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))", re.IGNORECASE)  # on Windows
_HEAD, _TAIL = 100, 20  # bytes that are kept of a long name


def file_name(name: str) -> str:
    """As near to the name as any system allows. It keeps the extension, which chooses the reader, and the stem, which
    is the title of a document that has none."""
    safe = _FORBIDDEN.sub("_", name).rstrip(". ").encode(errors="replace") or b"unnamed"
    short = (safe if len(safe) <= _HEAD + _TAIL else safe[:_HEAD] + safe[-_TAIL:]).decode(errors="ignore")
    return f"_{short}" if _DEVICE.match(short) else short


@asynccontextmanager
async def received(body: AsyncIterable[bytes], name: str) -> AsyncIterator[Path]:
    with tempfile.TemporaryDirectory(prefix="veridic-") as folder:
        path = Path(folder, file_name(name))
        with path.open("wb") as file:
            async for chunk in body:
                file.write(chunk)
        yield path


@contextmanager
def known_as(path: Path, name: str) -> Iterator[None]:
    """Errors call the file what its sender does."""
    try:
        yield
    except SourceError as error:
        raise SourceError(str(error).replace(str(path), name)) from error


def article_in(path: Path, name: str) -> article.Manuscript:
    with known_as(path, name):
        first, *others = islice(article.read_articles(path), 2)
        if others:
            raise SourceError(f"{path} holds several documents. Send them one at a time.")
    return replace(first, source=name)


def articles_in(path: Path, name: str) -> list[articles.Article]:
    found: list[articles.Article] = []
    length = 0
    for each in articles.articles_to_screen([path]):
        length += len(each.text)
        if len(found) == MOST_ARTICLES or length > _MOST_CHARACTERS:
            raise SourceError(
                f"{name} has over {MOST_ARTICLES:,} articles or {_MOST_CHARACTERS:,} characters. "
                "Split it, or use `veridic screen`."
            )
        problem = each.problem and each.problem.replace(str(path), name)
        found.append(replace(each, source=name, id=name if each.id == str(path) else each.id, problem=problem))
    return found
