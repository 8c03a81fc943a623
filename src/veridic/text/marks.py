"""The words on which a claim and a quote agree or part."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from veridic.language.words import NEGATION
from veridic.library.index import terms
from veridic.records import Span

_TOKEN = re.compile(r"[$€£]?[^\W_]+(?:[.,]\d+|['\u2019]t)*%?")
_LONGEST_CONTRAST = 4  # words; a longer difference is another remark, not another value


def spans_of(phrases: Iterable[str], text: str) -> tuple[Span, ...]:
    found = (re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.I) for phrase in phrases)
    return _merged([match.span() for match in found if match], text)


def shared(claim: str, quote: str) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    """In each, the words that the other has too."""
    common = set(terms(claim)) & set(terms(quote))
    mine, theirs = (
        _merged([token.span() for token in _TOKEN.finditer(text) if common.intersection(terms(token[0]))], text)
        for text in (claim, quote)
    )
    return mine, theirs


def contrasted(claim: str, quote: str, heading: str) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    """In the claim, what the quote lacks; in the quote, what stands in its place; in both, one-sided negations."""
    mine, theirs = list(_TOKEN.finditer(claim)), list(_TOKEN.finditer(quote))
    known = set(terms(f"{heading} {quote}"))
    denials = [[token for token in tokens if NEGATION.fullmatch(token[0])] for tokens in (mine, theirs)]
    if bool(denials[0]) != bool(denials[1]):
        claimed, stated = denials
    else:
        claimed, stated = [], []
    lacking = [token for token in mine if not known.issuperset(terms(token[0]))]
    left, right = ([" ".join(terms(token[0])) or token[0].lower() for token in tokens] for tokens in (mine, theirs))
    for change, first, last, start, end in SequenceMatcher(None, left, right, autojunk=False).get_opcodes():
        if change == "replace" and any(token in lacking for token in mine[first:last]):
            words = theirs[start:end]
            stated += words[:_LONGEST_CONTRAST] if first else words[-_LONGEST_CONTRAST:]
    in_claim = _merged([token.span() for token in claimed or lacking], claim)
    in_quote = _merged([token.span() for token in stated if terms(token[0]) or NEGATION.fullmatch(token[0])], quote)
    return in_claim or shared(claim, quote)[0], in_quote or shared(claim, quote)[1]


def _merged(spans: list[Span], text: str) -> tuple[Span, ...]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and not text[merged[-1][1] : start].strip(" -"):
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return tuple(merged)
