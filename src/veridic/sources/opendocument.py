"""LibreOffice's text documents (ODT), whose elements are renamed to HTML's and read as a page."""

import zipfile
from collections.abc import Iterator
from typing import Any

from lxml import etree

from veridic.records import Document
from veridic.sources import html
from veridic.sources.draft import Draft
from veridic.sources.office import open_package, parse_part
from veridic.sources.streams import Stream

_TAGS = {
    **{"p": "p", "list": "ul", "list-item": "li", "line-break": "br", "text-box": "div", "note-body": "div"},
    **{"table": "table", "table-header-rows": "thead", "table-row": "tr", "table-cell": "td", "a": "a"},
}
_ATTRIBUTES = {"number-columns-spanned": "colspan", "number-rows-spanned": "rowspan", "href": "href"}
_UNSHOWN = ("tracked-changes", "annotation", "note-citation", "table-of-content", "binary-data", "desc", "title")


def read(stream: Stream) -> Iterator[Document]:
    with open_package(stream, "an OpenDocument text") as package, zipfile.ZipFile(package) as parts:
        content = parse_part(parts.read("content.xml"))
        title = parse_part(parts.read("meta.xml")).findtext(".//{*}title") if "meta.xml" in parts.namelist() else None
        body = content.find("{*}body/{*}text")
        etree.strip_elements(body, *(f"{{*}}{name}" for name in _UNSHOWN), with_tail=False)
        for aside in list(body.iter("{*}note-body", "{*}text-box")):  # they lie in the middle of a sentence
            body.append(aside)
        looks = {_named(style).get("name"): _look(style) for style in content.iter("{*}style")}
        for element in body.iter(etree.Element):
            _rename(element, looks)
    draft = Draft(stream, title)
    html.add_page(draft, html.parse(stream, etree.tostring(body, method="html", encoding="unicode")))
    yield draft.finish()


def _named(element: Any) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _look(style: Any) -> str | None:
    """The tag that does what a style does."""
    look = next(map(_named, style.iterfind("{*}text-properties")), {})
    if look.get("text-line-through-style", "none") != "none" or look.get("display") == "none":
        return "del"
    if _named(style).get("parent-style-name") == "Title":
        return "h1"
    return None if look.get("text-position", "0").startswith(("0", "-", "sub")) else "sup"


def _rename(element: Any, looks: dict[str | None, str | None]) -> None:
    name, given = etree.QName(element).localname, _named(element)
    style = given.get("style-name", "")
    tag = "h2" if name == "h" else "h1" if style == "Title" else _TAGS.get(name, "span")
    element.tag = (name in ("p", "span") and looks.get(style)) or tag
    element.attrib.clear()
    element.attrib.update({ours: given[theirs] for theirs, ours in _ATTRIBUTES.items() if theirs in given})
    if name in ("s", "tab"):
        element.text = " "
