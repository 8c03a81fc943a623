"""A yes-or-no question as the statement that "yes" would make."""

import re

from veridic.language.names import find_names

_YES_OR_NO = re.compile(
    r"(?:is it true(?: that)?|(?P<verb>is|are|was|were|has|have|had|can|could|will|must|should)|do|does|did) "
    r"(?P<rest>.+?)[ ?]*",
    re.I,
)
_OPEN = re.compile(r"(?:who|whom|whose|what|which|when|where|why|how)\b.*\?", re.I)
_PREDICATE = re.compile(
    r" (?=(?:an?|the|in|on|at|by|for|from|to|with|be|been|not|still|also|more|less|over|under|about|\w{2,}ed|\w+er than"
    r"|made|built|born|sold|held|known|run|written|won|paid|kept|given|taken|found|led|open|\W?\d[\d,.]*)\b)"
)


def is_open_question(text: str) -> bool:
    return bool(_OPEN.fullmatch(text))


def with_question_mark(text: str) -> str:
    """People leave it off. But "Will Smith is an actor" and "Do Revenge is a film" only open like questions."""
    unmarked = text[-1].isalnum() and _YES_OR_NO.fullmatch(text) and not re.search(r" (?:is|was|has) ", text)
    return text + "?" if unmarked and not text.lower().startswith("will ") else text


def as_statement(text: str) -> str:
    if not text.endswith("?"):
        return text
    if not (question := _YES_OR_NO.fullmatch(text)):
        return text.rstrip("? ") + "."
    statement = question["rest"]
    if question["verb"]:  # "does" and "did" are just dropped: the models read past the missing ending
        end = _subject_end(statement)
        statement = f"{statement[:end]} {question['verb'].lower()}{statement[end:]}"
    return statement[0].upper() + statement[1:] + "."


def _subject_end(text: str) -> int:
    predicates = (
        found.start() for found in _PREDICATE.finditer(text) if not text[: found.start()].endswith((" of", "the"))
    )
    start, name = next(find_names(text), (0, ""))
    after_name = start + len(name)
    end = next((place for place in predicates if place >= after_name or place < start), None)
    if name and text[after_name : after_name + 1] == " " and (end is None or end - after_name > 25):
        return after_name
    return max(text.rfind(" "), 0) if end is None else end
