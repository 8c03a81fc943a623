"""Some of a sentence's words as a sentence of their own."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from veridic.language.syntax import NAMES, Tree

Piece = int | str  # a word of the tree, or one that is written in
Rewrites = Mapping[int, str]  # what to write in place of some words; empty to leave one out

_JOINTS = (",", ";", ".", "\u2013", "\u2014", "--", "and", "but")
_CLOSERS = (",", ";", ":", ".", ")", "]", "”", "%", "'s", "\u2019s")
_PLAIN_WORD = re.compile(r"[^\W\d_]+(?:['\u2019]\w+|,)?")
_ENDED = re.compile(r"""[.!?…]["'”\u2019)\]]*$""")


@dataclass(frozen=True, slots=True)
class Clause:
    pieces: Sequence[Piece]
    root: int | None  # None if it cannot be split any further
    own: range  # its share of the sentence: the clauses of a sentence share it out with no gap and no overlap

    @property
    def words(self) -> list[int]:
        return [piece for piece in self.pieces if isinstance(piece, int)]

    def before(self, word: int) -> list[Piece]:
        return list(self.pieces[: self.pieces.index(word)])

    def after(self, word: int) -> list[Piece]:
        return list(self.pieces[self.pieces.index(word) + 1 :])


def trimmed(tree: Tree, pieces: Iterable[Piece]) -> list[Piece]:
    """Without the commas and conjunctions that joined it to its neighbours."""
    kept = list(pieces)
    for end in (0, -1):
        while kept and isinstance(word := kept[end], int) and tree.word(word) in _JOINTS:
            del kept[end]
    return kept


def wording(tree: Tree, pieces: Iterable[Piece], rewrites: Rewrites) -> str:
    text, previous = "", None
    for piece in pieces:
        word = piece if isinstance(piece, str) else rewrites.get(piece, tree[piece].text)
        if word and isinstance(piece, int) and previous == piece - 1:
            text += tree.text[tree[piece - 1].end : tree[piece].start] + word
        elif word:
            word = uncapitalised(tree, word) if piece == 0 and text and piece not in rewrites else word
            text += word if word in _CLOSERS or text.endswith(("(", "“")) else f" {word}"
        previous = piece
    return " ".join(text.split())


def uncapitalised(tree: Tree, text: str) -> str:
    """The opening of a sentence, as it is written inside another."""
    is_name = not tree.words or tree[0].tag in NAMES or tree[0].entity in ("NORP", "LANGUAGE") or tree[0].text == "I"
    return text if is_name or not (tree[0].text.istitle() and tree[0].text.isalpha()) else text[0].lower() + text[1:]


def as_sentence(text: str) -> str:
    text = text.rstrip(",;: ")
    opening = text.partition(" ")[0]
    text = text[0].upper() + text[1:] if opening.islower() and _PLAIN_WORD.fullmatch(opening) else text
    return text if _ENDED.search(text) else f"{text}."


def is_balanced(text: str) -> bool:
    return text.count('"') % 2 == 0 and all(text.count(a) == text.count(b) for a, b in ("()", "[]", "“”"))


def is_quoted(text: str, place: int) -> bool:
    before = text[:place]
    return before.count('"') % 2 == 1 or before.count("“") > before.count("”")
