"""Undo the line breaks and hyphens that a fixed page width puts into running text."""

import re
from collections.abc import Iterable, Sequence

BULLET = re.compile(r"^(?:[-*+•◦▪‣●■\uf0b7]|\(?\d{1,2}[.)]|\(?[a-z]\)) ")
_OPEN_END = re.compile(r"(?:,|\w-|\b(?:a|an|and|are|as|at|by|for|from|in|is|of|on|or|the|to|was|were|with))$")
_WORD = re.compile(r"\w+(?:-\w+)*")
_WRAPPED_WIDTHS = range(30, 200)  # shorter lines are a list, and longer ones are whole paragraphs


def usual_width(lines: Sequence[str]) -> int:
    """The length of a full line. A few longer ones, such as links and small print, do not count."""
    lengths = sorted(map(len, lines))
    return lengths[len(lengths) * 4 // 5] if lengths else 0


def runs_on(line: str, following: str, width: int) -> bool:
    """Whether the break between two lines comes from the page's width, and not from the author."""
    if _OPEN_END.search(line[-8:]) and not (BULLET.match(line) and BULLET.match(following)):
        return True
    if BULLET.match(following):
        return False
    next_word = following.partition(" ")[0]
    return next_word.islower() or (width in _WRAPPED_WIDTHS and len(line) + len(next_word) >= 0.85 * width)


def vocabulary(lines: Iterable[str]) -> set[str]:
    """The words of a text, without the pieces of those that are broken across lines."""
    known: set[str] = set()
    broken = False
    for line in lines:
        words = _WORD.findall(line.lower())[int(broken) :]
        broken = line.endswith("-")
        known.update(words[:-1] if broken else words)
    return known


def ready_to_join(line: str, following: str, known: set[str]) -> str:
    """End a line so that the next can be appended: with a space, with its hyphen, or without it."""
    if not (line.endswith("-") and line[-2:-1].isalnum()) or following.startswith(("and ", "or ")):
        return f"{line} "
    if not (line[-2].islower() and following[0].islower() and (word := _WORD.match(following))):
        return line
    head, tail = _WORD.findall(line.lower())[-1], word[0].lower()
    compound = f"{head}-{tail}" in known or "-" in head + tail or {head, tail} <= known
    return line if compound and head + tail not in known else line[:-1]
