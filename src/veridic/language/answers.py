"""A bare answer and its question, as the statement that they make together."""

import re

from veridic.language.clauses import Piece, as_sentence, uncapitalised, wording
from veridic.language.questions import as_statement
from veridic.language.syntax import SUBJECTS, Tree

_HELPER = r"am|is|are|was|were|has|have|had|do|does|did|can|could|will|would|shall|should|may|might|must"
_POLAR = re.compile(rf"(?:{_HELPER}|ca|wo)(?:n['\u2019]t|not)? .+", re.I)
_OPEN = re.compile(
    rf"(?:(?P<preposition>in|on|at|by|for|to|from|with|since|until) )?"
    rf"(?P<word>whom?|what|which|when|where|why|how many|how much|how)\b(?P<asked>(?: [\w-]+){{0,4}}?)"
    rf"(?: (?P<rest>(?:{_HELPER}) .+)|['\u2019]s (?P<short>.+))",
    re.I,
)
_ASKING = re.compile(r"(?:\w+ )?(?:whom?|whose|what|which|when|where|why|how)\b", re.I)
_SETTING = re.compile(rf"(?!(?:{_HELPER}) )[^,]+, (?=(?:{_HELPER}|who|what|which|when|where|why|how) )", re.I)
_SUBJECT_ASKED = re.compile(r"(?P<word>who|what|which|how many) (?P<rest>.+)", re.I)
_FRAME = re.compile(
    r"(?:(?:can|could) you tell me|do you know|is it true|please|so|and|but|hi|hello),? (?:that )?", re.I
)
_TURNED = {"i": "you", "my": "your", "me": "you", "am": "are", "'m": "'re", "you": "we", "your": "our"}
_TURNED |= {"ca": "can", "wo": "will"}
_ANY = re.compile(r"any(?:thing|one|body)")
_JOINS_ON = re.compile(
    r"(?:but|and|only|if|unless|as|provided|not|in|on|at|by|for|from|to|with|within|until|since|after|before|up to"
    r"|because|through|via|during|between|under|near|every)\b",
    re.I,
)
_QUALIFIES = re.compile(rf"{_JOINS_ON.pattern}|(?:\w+ly|sometimes|always|often)$", re.I)
_HOUR = re.compile(r"\d:\d\d|\d ?[ap]\.?m\b|noon|midnight")
_DAY = re.compile(r"\d\d? [A-Z]|[A-Z]\w+ \d\d?\b|\w+days?\b")
_MEASURES = ("tall", "high", "wide", "deep", "old", "thick")
_TIME_OR_PLACE = {"when": "in", "where": "in", "why": "because of", "how": "by"}


def inverted_part(question: str) -> str:
    """The part of a question that must be parsed, from its auxiliary on: "did it open?" of "When did it open?"."""
    question = _bare(question)
    found = _OPEN.fullmatch(question)
    rest = (found["rest"] or f"is {found['short']}") if found else question
    return f"{rest[:1].upper()}{rest[1:]}?"


def is_polar(question: str) -> bool:
    return not _ASKING.match(_bare(question))


def _bare(question: str) -> str:
    question = question.rstrip("?. ")
    lead = _SETTING.match(question) or _FRAME.match(question)
    return question[lead.end() :] if lead else question


def _in_setting(question: str, statement: str) -> str:
    """With what went before the question itself: "If I lose it, ..."."""
    if not (setting := _SETTING.match(question)) or _FRAME.fullmatch(setting[0]):
        return as_sentence(statement)
    turned = re.sub(r"'?\w+", lambda word: _TURNED.get(word[0].lower(), word[0]), setting[0])
    is_common = statement.startswith(("The ", "There ", "A ", "It "))
    return as_sentence(turned + (statement[0].lower() + statement[1:] if is_common else statement))


def _statement(tree: Tree, negated: bool = False) -> str | None:
    """Put the auxiliary that opens a question back after its subject. None if it has no subject."""
    verb = tree.root
    subject = None if verb is None else tree.child(verb, *SUBJECTS)
    if subject is None or subject == 0:
        return None
    end = max(tree.subtree(subject))
    start = 2 if tree.word(1) in ("n't", "not") else 1
    rewrites = {word: _TURNED[tree.word(word)] for word in range(len(tree)) if tree.word(word) in _TURNED}
    if not negated:  # "Is anything due?" asks whether something is
        rewrites |= {word: f"some{tree.word(word)[3:]}" for word in range(len(tree)) if _ANY.fullmatch(tree.word(word))}
    helper = "can" if tree.word(0) == "cannot" else rewrites.get(0, tree.word(0))
    helper = "were" if helper == "was" and tree.word(subject) == "i" else helper
    if negated:
        helper = "cannot" if helper == "can" else f"{helper} not"
    elif helper == "does" and verb and tree[verb].tag == "VB" and not tree.children(verb, "conj"):
        helper, rewrites[verb] = "do", _third_person(tree[verb].text)
    pieces: list[Piece] = [*range(start, end + 1), "" if helper == "do" else helper, *range(end + 1, len(tree) - 1)]
    return wording(tree, pieces, rewrites)


def _third_person(verb: str) -> str:
    return "has" if verb == "have" else re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"([osxz]|[cs]h)$", r"\1e", verb)) + "s"


def confirmed(question: str, tree: Tree, yes: bool, detail: Tree | None = None) -> str:
    """`tree` is of `inverted_part(question)`. `detail` is what follows the yes or no, if that is not a sentence."""
    bare = _bare(question)
    statement = _statement(tree, negated=not yes) if _POLAR.fullmatch(bare) else None
    if statement is None:
        statement = as_statement(f"{bare}?")[:-1]
        statement = statement if yes else f"It is not true that {uncapitalised(tree, statement)}"
    if detail:
        added = uncapitalised(detail, detail.text)
        follows = _JOINS_ON.match(added)
        has_figure = any(map(str.isdigit, statement)) or detail[-1 - (detail[-1].text == ".")].tag == "NNP"
        joint = ", " if follows else ", but " if not yes and has_figure else ": "
        statement += (" " if follows and yes and follows[0] not in ("but", "not", "and") else joint) + added
    return _in_setting(question, statement)


def answered(question: str, tree: Tree, answer: Tree) -> str:
    """A question with the answer in place of what it asks. Failing that, the two side by side."""
    bare, given = _bare(question), uncapitalised(answer, answer.text).rstrip(".! ")
    if _POLAR.fullmatch(bare) and " or " not in bare and _QUALIFIES.match(given):
        return _qualified(question, tree, given)
    found, statement = _OPEN.fullmatch(bare), _statement(tree)
    word, asked = (found["word"].lower(), found["asked"].strip()) if found else ("", "")
    if found and word in ("how many", "how much") and asked and asked.split()[-1].rstrip("s") not in given:
        given = f"{given} {asked}" if given[-1].isdigit() or answer[-1].tag == "CD" or " " not in given else given
    if found and statement and not _asks_subject(tree, word):
        return _in_setting(question, f"{statement} {_complement(found, tree, given)}")
    if found and word not in _TIME_OR_PLACE and not found["preposition"]:
        return _in_setting(question, f"{given} {tree.text[0].lower()}{tree.text[1:-1]}")
    if (found := _SUBJECT_ASKED.fullmatch(bare)) and (rest := _predicate(found, tree)):
        return _in_setting(question, f"{given} {rest}")
    return _in_setting(question, f"{bare[:1].upper()}{bare[1:]}: {given}")


def _qualified(question: str, tree: Tree, given: str) -> str:
    """A yes or a no that is left unsaid: "Only on Sundays", "Not directly"."""
    is_denial = given.lower().startswith("not ")
    return f"{confirmed(question, tree, not is_denial)[:-1]} {given[4:] if is_denial else given}."


def _asks_subject(tree: Tree, word: str) -> bool:
    """As "Who has the record?" does, where "has" is the main verb."""
    return word not in _TIME_OR_PLACE and tree.root == 0 and tree.word(0) in ("has", "have", "had")


def _predicate(found: re.Match[str], tree: Tree) -> str | None:
    """Of "Which city hosted the games?", all from the verb on."""
    verb = next((word for word in range(1, len(tree)) if tree[word].tag in ("VBD", "VBZ", "VBP")), None)
    if found["word"].lower() in ("who", "how many"):
        return found["rest"]
    return None if verb is None else tree.written(range(verb, len(tree) - 1))


def _complement(found: re.Match[str], tree: Tree, given: str) -> str:
    word, asked = found["word"].lower(), found["asked"].strip().lower()
    if word == "how" and asked:
        return f"{given} {asked}" if asked in _MEASURES and asked not in given else given
    preposition = found["preposition"] or _TIME_OR_PLACE.get(word) or ("in" if asked in ("year", "month") else "")
    if asked == "time" or (word == "when" and _HOUR.search(given)):
        preposition = "at"
    is_stranded = tree[len(tree) - 2].tag == "IN"
    if _JOINS_ON.match(given) or is_stranded:
        return given.removeprefix(f"{tree.word(len(tree) - 2)} ")
    if word == "when" and _DAY.match(given):
        preposition = "on"
    return f"{preposition.lower()} {given}".strip()
