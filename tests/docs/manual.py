"""The manual's pages, parsed."""

import re
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@cache
def blocks(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def tokens(page):
    """Blocks and what is inside them, in the page's order."""
    return [token for block in blocks(page) for token in (block, *(block.children or ()))]


def spans(page):
    return [token.content for token in tokens(page) if token.type == "code_inline"]


def links(page):
    """Each link's or picture's address, and the start of its text."""
    found = tokens(page)
    return [
        (token.attrs.get("href") or token.attrs["src"], found[place + 1].content if token.type == "link_open" else "")
        for place, token in enumerate(found)
        if token.type in ("link_open", "image")
    ]


def sections(page):
    """By GitHub's anchor, the text under each heading, with that of its subsections."""
    lines, found = page.read_text(encoding="utf-8").splitlines(), blocks(page)
    headings = [(each, found[place + 1].content) for place, each in enumerate(found) if each.type == "heading_open"]
    texts = {}
    for place, (heading, title) in enumerate(headings):
        end = next((later.map[0] for later, _ in headings[place + 1 :] if later.tag <= heading.tag), None)
        texts.setdefault(
            re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-"), "\n".join(lines[heading.map[0] : end])
        )
    return texts
