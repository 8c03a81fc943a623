"""Plain text and Markdown as segments. The parser places only whole lines, so each word is looked up in them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from veridic.claims.segments import Role, Run, Segment, looks_like_code, segment
from veridic.language.sentences import tidy
from veridic.sources.wrapping import BULLET, ready_to_join, runs_on, usual_width

# Indented text, the text in HTML blocks and "[1]: ..." are all read as prose, so that nothing in them is passed over.
_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
_MARKDOWN.disable(["code", "html_block", "reference", "text_join"])
_LINE_END = re.compile(r"\r\n?|\n")
_BLANK = re.compile(r"[\0\xa0]|^\x1b\[[0-9;]*m", re.M)  # these would hide a line's markup from the parser
_LINK_END = re.compile(r"\]\((?:[^()]|\([^()]*\)){0,4000}\)")
_TAG = re.compile(
    r"<!--|</?(?:a|b|i|u|p|br|hr|em|strong|span|div|su[bp]|img|[uo]l|li|code|kbd|small|mark|center|details|summary"
    r"|table|thead|tbody|t[rdh]|h\d|blockquote)\b",
    re.I,
)
# Citation marks, footnote labels and tick boxes.
_SOURCE = r"(?:source|doc(?:ument)?|passage|context|chunk|ref)s?"
_MARK = re.compile(
    rf" ?\[(?:\^[\w-]{{1,20}}|(?:{_SOURCE}[ _]?)?\d{{1,3}}(?:(?:, ?|[-\u2013])\d{{1,3}}){{0,9}})\](?:: |(?!\w))"
    rf"| ?\({_SOURCE}(?:: [^()]{{1,80}}| \d{{1,3}}(?:, ?\d{{1,3}}){{0,9}})\)| ?\[{_SOURCE}: [^][]{{1,80}}\]"
    r"|^\[[ x]\] | ?【[^】]{0,40}】",
    re.I,
)
_LABEL = re.compile(r"[A-Z][^:.,]{0,40}: ")
_WIKI_HEADING = re.compile(r"==+ ?[^=]+ ?==+")
_REACH = 4096  # characters of markup that may stand between two words
_SPACE = Run(" ")

Line = list[Run]


def read_markup(text: str, start: int = 0) -> Iterator[Segment]:
    text = _BLANK.sub(lambda blank: " " * len(blank[0]), text)
    starts = [start, *(end.end() for end in _LINE_END.finditer(text, start)), len(text), len(text)]
    finder = _Finder(text)
    depth, fresh = 0, False  # whether the next paragraph is the first of a list item
    header: list[str] = []
    cells: list[Line] = []
    previous = Token("", "", 0)
    for token in _MARKDOWN.parse(text[start:]):
        if token.map and token.type in ("fence", "tr_open", "paragraph_open", "heading_open"):
            finder.at, finder.end = (starts[line] for line in token.map)
        if token.type == "fence":
            code = text[finder.at : finder.end].rstrip()
            yield segment(Role.CODE, [Run(code, (finder.at, finder.at + len(code)))])
        elif token.type.startswith("list_item"):
            depth, fresh = depth + token.nesting, token.nesting > 0
        elif token.type == "inline" and previous.type in ("th_open", "td_open"):
            cells.append(_joined(finder.lines(token)))
        elif token.type == "inline":
            indented = not depth and text.startswith(("    ", "\t"), finder.at)
            lines = finder.lines(token)
            whole = _joined(lines)
            if _is_code(token) or (indented and looks_like_code(_text(whole))):
                yield segment(Role.CODE, whole)
            elif previous.type == "heading_open" and len(lines) == 1 and not _text(whole).endswith("."):
                yield segment(Role.HEADING, whole)
            else:
                yield from _paragraphs(lines, depth, fresh)
            fresh = False
        elif token.type == "tr_close":
            if previous.type == "th_close":
                header = [_text(cell) for cell in cells]
                yield segment(Role.HEADER, _joined(cells))
            else:
                yield segment(Role.ROW, _row(header, cells))
            cells = []
        previous = token


def _is_code(inline: Token) -> bool:
    return [child.type for child in inline.children or ()] == ["code_inline"] and looks_like_code(inline.content)


def _text(line: Line) -> str:
    return "".join(run.text for run in line).strip()


def _joined(lines: Sequence[Line]) -> Line:
    return [run for line in lines if line for run in (*line, _SPACE)][:-1]


def _row(header: list[str], cells: list[Line]) -> Iterator[Run]:
    filled = [(name.rstrip(": "), cell) for name, cell in zip(header, cells, strict=True) if cell]
    for number, (name, cell) in enumerate(filled):
        yield Run(("; " if number else "") + (f"{name}: " if name else ""))
        yield from cell


def _paragraphs(lines: list[Line], depth: int, is_item: bool) -> Iterator[Segment]:
    """People end a paragraph, or start an item, with a single line break as often as they wrap a line with one."""
    lines = [line for line in lines if line]
    texts = [_text(line) for line in lines]
    width = usual_width(texts)
    runs: Line = []
    for line, (text, following) in zip(lines, pairwise([*texts, ""]), strict=False):
        if not runs and BULLET.match(text):
            line, is_item = line[line.index(_SPACE) + 1 :], True
        runs += line
        if _WIKI_HEADING.fullmatch(text):
            yield segment(Role.HEADING, runs)
        elif following and _wraps(text, following, width):
            joint = ready_to_join(text, following, set())
            runs[-1] = runs[-1]._replace(text=runs[-1].text[:-1]) if len(joint) < len(text) else runs[-1]
            runs += [_SPACE] if joint.endswith(" ") else []
            continue
        else:
            yield segment(Role.ITEM if is_item else Role.PARAGRAPH, runs, max(depth, is_item))
        runs, is_item = [], False


def _wraps(line: str, following: str, width: int) -> bool:
    labelled = _LABEL.match(following) and (_LABEL.match(line) or line.endswith((".", ":")))
    return not (labelled or line.endswith(":") or following.startswith("==")) and runs_on(line, following, width)


class _Finder:
    """Walks through the original, in step with the parser's tokens."""

    def __init__(self, text: str) -> None:
        self.text, self.at, self.end = text, 0, 0

    def find(self, written: str) -> tuple[int, int]:
        start = self.text.find(written, self.at, min(self.end, self.at + len(written) + _REACH))
        if start >= 0:
            self.at = start + len(written)
        return (self.at if start < 0 else start), self.at

    def lines(self, inline: Token) -> list[Line]:
        self.at = self.find(inline.content.partition("\n")[0])[0]  # past any list marker
        lines: list[Line] = [[]]
        struck = False
        for token in inline.children or ():
            if token.type in ("softbreak", "hardbreak"):
                lines.append([])
            elif token.type in ("s_open", "s_close"):
                struck = token.nesting > 0
            elif token.type in ("link_close", "image"):
                if end := _LINK_END.search(self.text, self.at, min(self.end, self.at + _REACH)):
                    self.at = self.at if token.markup == "autolink" else end.end()
            elif struck or (token.type == "html_inline" and _TAG.match(token.content)):
                self.find(token.content)
                lines[-1] += [_SPACE] if re.match(r"</?(?:br|p|li|t[dh]|div)\b", token.content) else []
            elif token.type == "text_special":
                lines[-1].append(Run(tidy(token.content), self.find(token.markup)) if tidy(token.content) else _SPACE)
            else:
                lines[-1] += self._words(token.content, keep_marks=token.type != "text")
        return [_trimmed(line) for line in lines]

    def _words(self, content: str, keep_marks: bool) -> Iterator[Run]:
        marks = [] if keep_marks else _MARK.findall(content)
        for piece, mark in zip(_MARK.split(content) if marks else [content], [*marks, ""], strict=True):
            for word in re.findall(r"\s+|\S+", piece):
                if word.isspace():
                    yield _SPACE
                elif (span := self.find(word)) and (clean := tidy(word)):
                    yield Run(clean, span)
            self.find(mark.strip())


def _trimmed(line: Line) -> Line:
    kept = [run for before, run in pairwise([_SPACE, *line]) if run != _SPACE or before != _SPACE]
    return kept[:-1] if kept and kept[-1] == _SPACE else kept
