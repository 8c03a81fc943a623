"""The names that a page's links point to, and the addresses of a wiki's pages and sections."""

import re
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote, urlsplit

from veridic.language.sentences import tidy

if TYPE_CHECKING:  # a library's search uses this module, and must not wait for lxml
    from lxml.html import HtmlElement

_EXTENSION = re.compile(r"\.(?:[a-z][a-z\d]{1,4}|markdown|[A-Z]{2,4})$")


def link_name(link: "HtmlElement") -> str:
    """The last segment of a link's path, without its extension. Empty if it has no words or leads to no other page."""
    try:
        target = urlsplit(link.get("href", "").strip())
    except ValueError:
        return ""
    if target.scheme not in ("", "http", "https", "file") or not link.text_content().strip():
        return ""
    folder, _, segment = target.path.rstrip("/").rpartition("/")
    is_title = folder.endswith("/wiki")  # such as Node.js
    name = tidy(unquote(segment if is_title else _EXTENSION.sub("", segment)))
    return name if name.strip(".") else ""


def link_names(element: "HtmlElement") -> tuple[str, ...]:
    return tuple(filter(None, map(link_name, element.iter("a"))))


def wiki_title(target: str) -> str:
    """The page that a wiki's link leads to. Only its first letter may be written in either case."""
    title = " ".join(target.partition("#")[0].replace("_", " ").split())
    return title if title.startswith("ß") else title[:1].upper() + title[1:]


def wiki_path(name: str) -> str:
    """A title or a heading, as MediaWiki writes it in an address."""
    return quote(name.replace(" ", "_"), safe=";@$!*(),/~:")


def section_url(url: str | None, section: str | None) -> str | None:
    """Only in a wiki does a section's address follow from its heading."""
    return f"{url}#{wiki_path(section)}" if url and section and "/wiki/" in url and "#" not in url else url
