"""Web pages, without their menus and footers."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate

from lxml import etree
from lxml.html import HtmlElement, HTMLParser

from veridic.errors import SourceError
from veridic.records import Block, Document
from veridic.sources import reviews
from veridic.sources.draft import Draft, printed_length, superscript
from veridic.sources.grid import Cell, add_grid
from veridic.sources.links import link_name, link_names
from veridic.sources.streams import Stream
from veridic.sources.text import add_text

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "li", "main", "ol", "p", "pre"),
    *("section", "summary", "table", "td", "th", "tr", "ul", *_HEADINGS),
}
_NOT_TEXT = ("head", "script", "style", "template", "noscript", "svg", "iframe", "select", "annotation", "xml")
_STRUCK_OUT = ("s", "strike", "del")
_DROPPED = "dropped"
# Hidden words within a sentence, and the marks of Word's lists. A hidden block may be a tab, which is read.
_UNSHOWN = re.compile(r"display:\s*none|mso-list:\s*Ignore|text-decoration:\s*line-through")
_FURNITURE_TAGS = {"nav", "footer", "dialog"}
_FURNITURE_ROLES = {"navigation", "banner", "contentinfo", "search", "menu", "menubar", "dialog"}
_FURNITURE_NAME = re.compile(
    r"(?:(?:site|page|main|top|global)[-_]?)?(?:nav|navbar|navigation|footer|breadcrumbs?)|(?:site|main|top)[-_]?menu"
    r"|cookies?[-_]?(?:banner|bar|consent|notice)|skip-link|headerlink|mw-editsection|navbox|msocom(?:anchor|txt)"
)
_LINK_LIST_NAME = re.compile(r"menu|sidebar|toc|share|social|related")
_DATE_NAMES = ("article:published_time", "datepublished", "dcterms.issued", "dc.date", "citation_date", "date")
_MAX_SPAN = 100
_MAX_COLUMNS = 1000  # merged cells could otherwise make a short page into a vast grid
# lxml drops what follows these end tags, which browsers show, and cannot edit text that holds control codes.
_UNPARSABLE = re.compile(
    r"(?i)</(?:body|html)\s*>|[\x00-\x08\x0b-\x1f\ufffe\uffff]|&#0*(?:[12]?\d|3[01]|x0*1?[\da-f]);"
)


def read(stream: Stream) -> Iterator[Document]:
    return read_page(stream, stream.text())


def read_page(stream: Stream, markup: str) -> Iterator[Document]:
    page = parse(stream, markup)
    meta = {
        (tag.get("property") or tag.get("name") or tag.get("itemprop") or "").lower(): tag.get("content")
        for tag in page.iter("meta")
    }
    title = meta.get("og:title") or page.findtext("head/title")
    url = page.xpath("string(//link[@rel='canonical']/@href)") or meta.get("og:url")
    dates = [
        *map(meta.get, _DATE_NAMES),
        page.xpath("string(//time[@pubdate or @itemprop='datePublished']/@datetime)"),
        *re.findall(r'"datePublished"\s*:\s*"([^"]+)"', page.xpath("string(//script[@type='application/ld+json'])")),
    ]
    stated = page.xpath("//script[@type='application/ld+json'][contains(., 'claimReviewed')]/text()")
    drop(page, filter(_is_furniture, page.iterfind("body//*")))
    # The page's heading is its title without the site's name.
    heading = " ".join(page.xpath("string(//h1)").split())
    draft = Draft(stream, heading if heading and heading in (title or heading) else title)
    add_page(draft, page)
    yield draft.finish(url=url, date=next(filter(None, dates), None))
    for script in stated:
        with suppress(ValueError):  # the page is still worth its text
            yield from reviews.in_json(stream, json.loads(script, strict=False))


def parse(stream: Stream, markup: str) -> HtmlElement:
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(_UNPARSABLE.sub(" ", markup).encode(), parser)
    if parser.error_log.filter_from_fatals():
        raise SourceError(f"{stream.name} has broken or too deeply nested markup. Save it again, or as plain text.")
    return parser.makeelement("html") if page is None else page  # an empty page gives no tree


def drop(page: HtmlElement, elements: Iterable[HtmlElement]) -> None:
    """All at once: dropping each would copy a paragraph's text for every one."""
    for element in list(elements):
        element.tag = _DROPPED
    etree.strip_elements(page, _DROPPED, with_tail=False)


def _is_furniture(element: HtmlElement) -> bool:
    if element.tag in _FURNITURE_TAGS or element.get("role") in _FURNITURE_ROLES:
        return True
    names = f"{element.get('class', '')} {element.get('id', '')}".lower()
    if any(map(_FURNITURE_NAME.fullmatch, names.split())):
        # A section about a ship's navigation has that id too.
        is_section = element.tag in {"section", *_HEADINGS} or {"section", "mw-headline"} & set(names.split())
        return not is_section and not element.xpath(".//h1 | .//main")
    if element.tag in ("header", "aside", "sup") or _LINK_LIST_NAME.search(names):
        linked = sum(len("".join(link.text_content().split())) for link in element.iter("a"))
        return linked > 0.7 * len("".join(element.text_content().split())) and not element.xpath(".//h1")
    return False


def add_page(draft: Draft, page: HtmlElement) -> None:
    etree.strip_elements(page, *_NOT_TEXT, *_STRUCK_OUT, with_tail=False)
    drop(page, (span for span in page.iter("span") if _UNSHOWN.search(span.get("style", ""))))
    for power in page.iter("sup"):
        while not power.text and len(power) == 1:  # word processors put its font inside it
            power = power[0]
        power.text = superscript(power.text or "")
    pieces: list[str] = []
    links: dict[int, str] = {}  # by the piece at which each starts
    walk = etree.iterwalk(page, events=("start", "end"))
    for event, element in walk:
        if element.tag in _BLOCKS or (element.tag == "br" and _ends_paragraph(element)):
            _add_pieces(draft, pieces, links)
            pieces, links = [], {}
        if event == "start" and element.tag == "li" and any(map(str.strip, element.itertext())):
            draft.open(Block.ITEM)
        if event == "end":
            pieces.append(element.tail or "")
        elif element.tag in _HEADINGS:
            draft.add_heading(_flat_text(element), int(element.tag[1]))
            walk.skip_subtree()
        elif element.tag == "table" and not _is_layout(element):
            _add_table(draft, element)
            walk.skip_subtree()
        elif element.tag == "pre":
            add_text(draft, element.text_content(), Block.CODE)
            walk.skip_subtree()
        else:
            if element.tag == "a" and (name := link_name(element)):
                links[len(pieces)] = name
            pieces.append(" " if element.tag == "br" else element.text or "")
    _add_pieces(draft, pieces, links)


def _add_pieces(draft: Draft, pieces: list[str], links: dict[int, str]) -> None:
    if (text := "".join(pieces)).strip():
        starts = list(accumulate(map(printed_length, pieces), initial=0)) if links else []
        draft.add_paragraph(text, [(starts[piece], name) for piece, name in links.items()])


def _ends_paragraph(line_break: HtmlElement) -> bool:
    return not (line_break.tail or "").lstrip()[:1].islower()


def _flat_text(element: HtmlElement) -> str:
    if not len(element):  # most cells
        return str(element.text or "")
    for block in element.iterdescendants("br", *_BLOCKS):
        block.text, block.tail = f" {block.text or ''}", f" {block.tail or ''}"
    return str(element.text_content())


def _is_layout(table: HtmlElement) -> bool:
    return table.get("role") == "presentation" or bool(
        table.xpath(".//table or .//h1 or .//h2 or not(.//tr) or not(.//th or .//tr[2]/td[2] or thead)")
    )


def _span(cell: HtmlElement, direction: str) -> int:
    span = cell.get(direction, "")
    return max(1, min(int(span), _MAX_SPAN)) if span.isdecimal() and len(span) < 9 else 1


def _add_table(draft: Draft, table: HtmlElement) -> None:
    for caption in table.iter("caption"):
        draft.add_paragraph(_flat_text(caption), [(0, name) for name in link_names(caption)])
    rows = [cells for row in table.iter("tr") if (cells := list(row.iterchildren("td", "th")))]
    grid: list[dict[int, Cell]] = [{} for _ in rows]
    for number, elements in enumerate(rows):
        column = 0
        for element in elements:
            while column in grid[number]:
                column += 1
            if column >= _MAX_COLUMNS:
                raise draft.stream.too_large(f"{_MAX_COLUMNS:,} columns in a table")
            is_header = element.tag == "th" or element.getparent().getparent().tag == "thead"
            cell = Cell(_flat_text(element), is_header, link_names(element))
            for row in grid[number : number + _span(element, "rowspan")]:
                row.update(dict.fromkeys(range(column, column + _span(element, "colspan")), cell))
    add_grid(draft, [[row.get(column) or Cell("") for column in range(max(row) + 1)] for row in grid])
