"""What a sentence asserts, as against what it only asks, plans, passes on, or quotes in order to deny."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from veridic.language.words import NEGATION

_FALSEHOOD = (
    r"myths?|misconceptions?|hoax(?:es)?|urban legends?|falsely|wrongly|mistaken(?:ly)?|mistake to|incorrectly"
    r"|erroneously"
    r"|false (?:claims?|reports?|rumou?rs?|stor(?:y|ies))|not true|untrue|no truth|not the case"
)
_HEARSAY = r"rumou?r(?:s|ed)?|speculat\w+|unconfirmed|unverified|gossip|(?:talk|whispers?|word) (?:is )?that"
_REPORTING = (
    r"claim(?:s|ed|ing)?|alleg\w+|beliefs?|believe[sd]?|says?|said|saying|thinks?|thought|assume[sd]?|hear[sd]?|read"
    r"|told|tells?|suggest\w*|report(?:s|ed)?|stor(?:y|ies)|tale|idea|legend|has it|insists?|asserts?"
    r"|repeat(?:s|ed|ing)?"
)
_LABELLED = re.compile(r"(?:myth|misconception|hoax|false|fiction|(?P<open>rumou?r|claim))(?: #?\d+)?: (.+)", re.I)
_QUOTING = re.compile(
    rf"(?P<lead>.{{0,120}}?\b(?:(?:{_FALSEHOOD}|{_HEARSAY}|{_REPORTING})\b[^,.;]{{0,40}}?(?:\bthat |: |, (?=[\"“]))"
    r"|(?:claims?|says?|believes?|thinks?|assumes?|heard) (?!that)))(?P<said>.{12,})",
    re.I,
)
_QUOTED = re.compile(r"[\"“](.+)[\"”]\.?")
_REPORTED = re.compile(rf"\b(?:{_REPORTING})\b", re.I)
# What nobody in particular says is hearsay, where "the report says" is a source.
_NOBODY = re.compile(
    r"(?:(?:some|many|most)(?! (?:scien|resear|stud|schol|histor|expert))|people|locals|you"
    r"|\w+ (?:keep|love to|like to))"
    r"(?: \w+){0,3} (?:say|claim|think|believe|insist|repeat|tell|told|hear)|.{0,30}\b(?:tale|story|legend)\b",
    re.I,
)
_OBJECTION = re.compile(
    rf"{NEGATION.pattern}|\b(?:{_FALSEHOOD}|false|wrong|nothing|otherwise|actually|in fact|really|opposite)\b", re.I
)
_CONTRARY = re.compile(r"(?:contrary to|despite)\b", re.I)
_MARKED_FALSE = re.compile(rf"\b(?:{_FALSEHOOD})\b", re.I)
_IS_FALSE = (
    r"(?:(?:(?:\b(?:is|are|was|were|be|proved)|['\u2019]s)(?: \w+ly| just| quite| all| plain)? "
    r"(?:false|untrue|wrong|incorrect|nonsense|baseless|unfounded|not (?:true|so|correct|the case)|an? (?:myth|hoax))"
    r"|\bisn['\u2019]t (?:true|so)|\bno truth)\b(?=[.,;:!]|$| in | to | and )"
    r"|\b(?:was|were|been) (?:\w+ )?(?:debunked|disproved|disproven|discredited)\b)"
)
_CALLED_FALSE = re.compile(_IS_FALSE, re.I)
# "This is false" can only be about what came before. "It does not" and "Fact:" answer something that was quoted.
_REJECTION = re.compile(
    rf"(?:^|, (?:and|but) )(?:(?:but |however, )?(?:this|that|it|none of (?:this|that|it)|there is"
    rf"|(?:the|this|that|these) (?:claim|story|tale|rumou?r|report|post|idea|belief)s?)\b[\w ,]{{0,24}}?{_IS_FALSE}"
    r"|^(?:false|not true|not so|wrong|nonsense)[.!:,])",
    re.I,
)
_RETORT = re.compile(
    r"no[.!:,]|(?:fact|truth|reality):|in (?:reality|truth)\b"
    r"|(?:it|they|he|she|we|you|there)(?: \w+)? (?:not|never|cannot|\w+n['\u2019]t)[.:;,]",
    re.I,
)
_PROSPECT = re.compile(
    rf"\b(?:{_HEARSAY}|(?<!you )might|(?<!see )(?<!check )whether|under (?:consideration|discussion|study|review)"
    r"|(?:one|an) option|a possibility|in talks"
    r"|(?:is|are|am|been|be)(?: still| now| also| \w+ly)? (?:considering|weighing up|exploring|thinking (?:of|about))"
    r"|(?:plans|planning|hopes?|hoping|intends?|proposes?|would like|(?:we|they) plan) to"
    r"|(?:proposed|suggested) \w+ing|ha(?:s|ve) proposed|proposals? (?:to|for))\b",
    re.I,
)
_UNDECIDED = re.compile(
    r"\b(?:no (?:final )?decision|nothing (?:has been|is) (?:decided|agreed|signed|confirmed)|undecided"
    r"|(?:not|n['\u2019]t|neither)(?: \w+){0,2} (?:decided|confirmed)|yet to (?:be )?(?:decide|confirm)\w*)\b",
    re.I,
)
_MODAL = re.compile(r"\b(?:may|could|would)\b")
_BREAK = re.compile(r"; |, (?=(?:but|and|which|although|though|while)\b)| (?=(?:and|but) (?:is|are|plans|hopes)\b)")
_ABOUT_SPEECH = re.compile(
    rf"\b(?:{_FALSEHOOD}|{_HEARSAY}|claim\w*|belie\w+|alleg\w+|said|says|consider\w*|plan\w* to|planned"
    r"|hop(?:e|es|ed|ing)|inten\w+|propos\w+|explor\w+|might|(?-i:may)|could|whether|talks|deci[ds]\w+)\b",
    re.I,
)
_ANAPHOR = re.compile(
    r"(?:It|Its|He|His|She|Her|They|Their|This|That|These|Those|The (?:company|firm|group)|[^,]{3,40}, (?:it|he|she))\b"
)
# Nearly every sentence has none of these, and is let through at once. Plain searches are much faster than a pattern.
_CUES = (  # noqa: SIM905
    "?|myth|miscon|hoax|legend|false|fiction|wrong|mistak|incorrect|erron|true|truth|rumo|specul|confirm|unverif|gossip"
    "|talk|whisper|word |claim|nonsense|baseless|unfounded|debunk|dispro|not so|not correct|not the case|n't so"
    "|n\u2019t so|might|whether|consider|discussion|weighing|exploring|thinking|plan|hope|hopi|intend|propos|suggested"
    "|like to|decis|decid|contrary|despite|under study|under review|option|possibility|tale|story|stories|repeat|tell"
    "|told|people|locals|some |many |you "
).split("|")


@dataclass(frozen=True, slots=True)
class Framing:
    asserted: str  # may be empty
    denied: str | None = None
    denial: int = 0  # how many sentences later it is denied


def frame(sentence: str, following: Sequence[str] = ()) -> Framing:
    """`following` holds the next sentence or two, which may disown this one."""
    if not (any(map(_has_cue, (sentence, *following))) or (following and _RETORT.match(following[0]))):
        return Framing(sentence)
    if sentence.rstrip("\"'”)").endswith("?"):
        return Framing("")
    labelled, quoted, quoting = _LABELLED.match(sentence), _QUOTED.fullmatch(sentence), _QUOTING.match(sentence)
    denial = _denial(following, cited=bool(labelled or quoted or quoting))
    if labelled:
        return Framing("", labelled[2] if denial or not labelled["open"] else None, denial)
    if quoting:
        said, *rest = _BREAK.split(quoting["said"], maxsplit=1)
        if _CONTRARY.match(sentence) and ", " in quoting["said"]:
            said, _, truth = quoting["said"].partition(", ")
            return Framing(truth, said)
        if verdict := _CALLED_FALSE.search(said):
            return Framing("".join(rest), said[: verdict.start()])
        if _MARKED_FALSE.search(quoting["lead"]) or (rest and _CALLED_FALSE.search(rest[0])):
            return Framing("".join(rest), said)
        if denial:
            return Framing("", quoting["said"], denial)
        if _NOBODY.match(quoting["lead"]):
            objected = following and _OBJECTION.search(following[0]) and not _UNDECIDED.search(following[0])
            return Framing("", quoting["said"], 1) if objected else Framing("")
    if denial and not leans_back(sentence):
        return Framing("", quoted[1] if quoted else sentence, denial)
    return Framing(_without_prospects(sentence, following[0] if following else ""))


@lru_cache(maxsize=4096)  # each sentence is met again as its neighbours' context
def _has_cue(sentence: str) -> bool:
    return any(map(sentence.lower().__contains__, _CUES))


def _denial(following: Sequence[str], cited: bool) -> int:
    if following and (_REJECTION.search(following[0]) or (cited and _RETORT.match(following[0]))):
        return 1
    if len(following) > 1 and _REJECTION.search(following[1]):
        attributed = _ANAPHOR.match(following[0]) and _REPORTED.search(following[0])
        if attributed or (cited and not _QUOTING.match(following[0]) and not _QUOTED.fullmatch(following[0])):
            return 2
    return 0


def _without_prospects(sentence: str, following: str) -> str:
    undecided = _UNDECIDED.search(sentence) or _UNDECIDED.search(following)
    if not (undecided or _has_cue(sentence)):
        return sentence
    start = 0
    for end in [*(gap.start() for gap in _BREAK.finditer(sentence)), len(sentence)]:
        clause = sentence[start:end]
        if _PROSPECT.search(clause) or _UNDECIDED.search(clause) or (undecided and _MODAL.search(clause)):
            return sentence[:start] + "." if start else ""  # what follows a prospect is usually part of it
        start = end
    return sentence


def is_about_speech(claim: str) -> bool:
    """A claim that something is planned, said or believed is decided by the very sentences that `frame` sets aside."""
    return bool(_ABOUT_SPEECH.search(claim))


def leans_back(sentence: str) -> bool:
    """Whether a sentence needs the one before it to be understood."""
    return bool(_ANAPHOR.match(sentence) or _REJECTION.match(sentence) or _RETORT.match(sentence))
