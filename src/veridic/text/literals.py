"""Names in code must match letter for letter. To a model, `RequestError` and `HTTPStatusError` mean much the same."""

import re
from collections.abc import Sequence

from veridic.text.retrieval import Candidate, heading

_LITERAL = re.compile(
    r"(?<![\w-])--[a-z][\w-]+"  # --flag
    r"|(?<!\S)(?:~|\.\.?)?(?:/[\w.-]*\w){2,}"  # ~/a/path
    r"|(?<![.\d])\.[A-Za-z_]\w+"  # .attribute
    r"|\b[A-Za-z]\w*(?=\(\))"  # call()
    r"|\b[A-Za-z][^\W_]*_\w+"  # snake_case
    r"|\b(?!Ma?c[A-Z])[A-Za-z][^\W_]*?(?:[a-z][A-Z]|[A-Z]{2})[a-z]{2}[^\W_]*"  # CamelCase
)


def unmatched_literal(claim: str, evidence: Sequence[Candidate], topic: str | None = None) -> str | None:
    """One that the claim has and its evidence lacks. The passage around, or the topic, may supply it, unless the
    evidence has another in its place."""
    if not (claimed := _LITERAL.findall(claim)):
        return None
    quoted = " ".join(f"{heading(c.document.title, c.sentence.section)} {c.text}" for c in evidence)
    rivals = [each for each in _LITERAL.findall(" ".join(c.asserted for c in evidence)) if not _has(claim, each)]
    if not rivals:
        quoted = " ".join([quoted, topic or "", *(s.text for c in evidence for s in c.document.sentences)])
    needs_dot = any(rival.startswith(".") for rival in rivals)
    return next((each for each in claimed if not _has(quoted, each, needs_dot)), None)


def _has(text: str, literal: str, needs_dot: bool = False) -> bool:
    """In any case, and with spaces between its parts: prose writes `max_size` as "max size"."""
    letters = "[ _./-]*".join(filter(str.isalnum, literal))
    # An ordinary word, such as that of `.text`, is easily there by chance.
    opening = r"\." if needs_dot and re.fullmatch(r"\.[a-z]+", literal) else r"(?<!\w)_*"
    return bool(re.search(rf"{opening}{letters}s?_*(?!\w)", text, re.I))
