"""Wikitext's markup within a line: tags, links, emphasis and entities."""

import html
import re

from veridic.language.sentences import tidy
from veridic.records import Mention
from veridic.sources.draft import superscript
from veridic.sources.links import wiki_title

GAP = "[…]"  # stands for what only MediaWiki can write, so that a sentence never reads as whole without it
BREAK = "\x04"  # between the items of a list that lies within a line or a cell
LIST_ITEM = re.compile(r"(?:^|\n)[ \t]*[*#]+")

# Until a sentence is written, each link is one private-use character before its text: its number on the page.
_FIRST_MARK, _LAST_MARK = 0xF0000, 0x10FFFD
MARK = re.compile("([\U000f0000-\U0010fffd])")
_RESERVED = re.compile("[\x01-\x04\U000f0000-\U0010fffd]")

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
# An element ends before the next tag of its name, so that one left open costs no more than one that is closed.
_ELEMENT = re.compile(
    r"<(ref|references|gallery|imagemap|timeline|score|graph|mapframe|includeonly|templatedata|style|script|s|del"
    r"|math|chem|ce|hiero|syntaxhighlight|source|nowiki|pre|span(?=[^<>]*display: ?none))\b"
    r"(?:[^<>]*/>|[^<>]*+>([^<]*+(?:<(?!/?\1\b)[^<]*+)*+)</\1\s*>)",
    re.I,
)
_ESCAPES = {ord(character): f"&#{ord(character)};" for character in "[]{}|<>'=*#:;_"}
_WEB_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ *+((?:[^\[\]\n]++|\[\[[^\[\]\n]*+\]\])*+)\]")
_LINK = re.compile(r"\[\[([^\[\]|\n]*+)(?:\|((?:[^\[\]]++|\[[^\[\]]*+\])*+))?\]\]([a-z]*)")
_UNSHOWN = re.compile(r"\s*(?i:file|image|category)\s*:|(?:[a-z]{2,3}(?:-[a-z]+)*|simple):(?!\s)")
_NOT_AN_ARTICLE = re.compile(
    r"\s*(?::|[a-z]+:\S|(?i:wikipedia|wp|wikt|wiktionary|help|template|portal|special|user|talk|media|draft):)"
)
_POWER = re.compile(r"<sup>\s*([\d+\u2212-]+)\s*</sup>", re.I)
_BREAKING_TAG = re.compile(r"</?(?:br|hr|li|p|div|dd|dt|blockquote|poem)\b[^<>]*>", re.I)
_TAG = re.compile(
    r"</?(?:a|abbr|b|bdi|big|center|cite|code|dfn|dl|em|font|h\d|i|ins|kbd|mark|noinclude|nowiki|ol|onlyinclude|q|r[bpt]"
    r"|ref|ruby|s|samp|section|small|span|strong|su[bp]|tbody|templatestyles|thead|time|tt|u|ul|var|wbr)\b[^<>]*>",
    re.I,
)
_STYLING = re.compile(r"''+|__[A-Z]+__|\{\{|\}\}|\[\[|\]\]")
_ENTITY = re.compile(r"&#?\w{1,8};")
# What a pronunciation or a footnote leaves behind: "Paris (; born ...)".
_HOLLOW = re.compile(r"\((?:[ ,;:]|\[…\](?= ?[,;)]))++")
_LOOSE_END = re.compile(r"(?<![ ,;])[ ,;]++(?=\))| (?=[,;] )")


def without_asides(text: str) -> str:
    """Take out comments, footnotes and pictures, and disarm what is to be shown as it stands."""
    return _ELEMENT.sub(_shown, _COMMENT.sub("", _RESERVED.sub("", text)))


def _shown(element: re.Match[str]) -> str:
    tag, content = element[1].lower(), element[2] or ""
    if tag in ("nowiki", "pre"):
        return html.unescape(content).translate(_ESCAPES)
    if tag in ("math", "chem", "ce"):
        return GAP if "\\" in content or "{" in content else " ".join(content.split()).translate(_ESCAPES)
    return GAP if tag in ("hiero", "syntaxhighlight", "source") else ""


class Links:
    """The links of one page."""

    def __init__(self) -> None:
        self._marked: list[tuple[str, str]] = []
        self.mentions: dict[Mention, None] = {}  # those that reached the text

    def mark(self, text: str) -> str:
        text = _LINK.sub(self._mark, _WEB_LINK.sub(r"\1", text))
        return _LINK.sub(self._mark, text) if "[[" in text else text  # a picture, whose caption had links

    def _mark(self, link: re.Match[str]) -> str:
        target, shown, ending = link.groups()
        if ":" in target:
            if _UNSHOWN.match(target) and not (shown and target[0].islower() and len(target.partition(":")[0]) < 4):
                return ending
            if _NOT_AN_ARTICLE.match(target):
                return (shown or target.lstrip(": ")) + ending
        shown = (shown or target) + ending
        if "{" in target or _FIRST_MARK + len(self._marked) > _LAST_MARK:
            return shown
        self._marked.append((shown, target))
        return chr(_FIRST_MARK + len(self._marked) - 1) + shown

    def follow(self, mark: str) -> str:
        """The title that a mark leads to. Empty for a link within the page."""
        shown, target = self._marked[ord(mark) - _FIRST_MARK]
        title = wiki_title(_decoded(target))
        if title and "{" not in shown and "<" not in shown:
            self.mentions[Mention(_decoded(shown), title)] = None
        return title


def _decoded(text: str) -> str:
    return _ENTITY.sub(lambda entity: _RESERVED.sub("", html.unescape(entity[0])), text) if "&" in text else text


def prose(text: str) -> str:
    """A paragraph or a cell as a reader sees it, but for its links' marks. Templates are already written out."""
    if "<" in text:
        text = _TAG.sub("", _BREAKING_TAG.sub(BREAK, _POWER.sub(lambda power: superscript(power[1]), text)))
    text = _STYLING.sub("", text)
    if BREAK in text:
        items = filter(None, (item.strip() for item in text.split(BREAK)))
        text = next(items, "")
        text += "".join(_joined(text, list(items)))
    text = tidy(_decoded(text))
    return _LOOSE_END.sub("", _HOLLOW.sub("(", text)).replace(" ()", "") if "(" in text else text


def _joined(before: str, items: list[str]) -> list[str]:
    return [
        f" {item}" if previous.endswith((",", ";", ":", ".")) or item.startswith("(") else f", {item}"
        for previous, item in zip([before, *items], items, strict=False)
    ]
