"""The names that a page's links point to."""

import re
from urllib.parse import unquote, urlsplit

from lxml.html import HtmlElement

from veridic.language.sentences import tidy

_EXTENSION = re.compile(r"\.(?:[a-z][a-z\d]{1,4}|markdown|[A-Z]{2,4})$")


def link_name(link: HtmlElement) -> str:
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


def link_names(element: HtmlElement) -> tuple[str, ...]:
    return tuple(filter(None, map(link_name, element.iter("a"))))
