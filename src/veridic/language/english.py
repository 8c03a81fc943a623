"""Whether a text is in the language that the models know."""

import re

import pycld2

_WORD = re.compile(r"[^\W\d_]+")
_LINK = re.compile(r"\S*(?:://|www\.|@)\S*")
_NAME_PARTICLES = re.compile(r"\b([A-Z]\w+)(?: (?:de|la|las|los|del|da|dos|di|du|van|von|der|den|y))+ (?=[A-ZÀ-Þ])")
_FOREIGN_OPENING = re.compile(r"(?:Le|La|Les|El|Los|Las|Il|Gli|Het|Der|Uma?|Una|Une) [a-zà-ÿ]")
_SAMPLE = 2000

# Short words that the other big languages of the Latin alphabet lack, and the reverse.
_ENGLISH = frozenset(
    re.findall(
        r"\w+",
        """the and to for with from by at that this these those it its he she his they their there which who when are
        were been be has have had does did not only can cannot could would than into about after before born or""",
    )
)
_SHARED = frozenset(["a", "an", "as", "in", "is", "of", "on", "was", "will"])
_FOREIGN = frozenset(
    re.findall(
        r"\w+",
        """le la les un une des du de est sont été dans sur pour avec pas qui que et au aux à il elle en ce cette
        der die das den dem ein eine einen ist sind wurde hat und nicht mit von für im auf aus bei zu
        el los las una es son fue está tiene del y por con para se su más o os um uma é são foi tem da do dos em não
        com na lo gli è sono di della nel nella che non ha het een zijn werd heeft van niet voor op
        är er och og av på ett jest się w z nie je ve bir si adalah dan yang este și""",
    )
)


def is_english(text: str) -> bool:
    """False only on good evidence: names, numbers and jargon belong to no language, and count as English."""
    text = _NAME_PARTICLES.sub(r"\1 ", _LINK.sub(" ", text[:_SAMPLE]))
    words = _WORD.findall(text)
    # Names are capitalised and may be foreign, so the other words decide, with the one that opens the text.
    common = [word for word in words if not word[0].isupper()]
    opener = [word.lower() for word in words[:1] if word[0].isupper() and len(word) > 1]
    telling = opener + common
    sure = sum(word in _ENGLISH for word in telling)
    english = sure + sum(word in _SHARED for word in telling) / 2
    foreign = sum(word in _FOREIGN or _is_accented(word) for word in common)
    foreign += 2 if _FOREIGN_OPENING.match(text) else len(_FOREIGN.intersection(opener))
    letters = "".join(words)
    if _not_latin(letters) > len(letters) / 3:
        return english > len(common) / 8
    if len(common) < 2 or (english >= max(2 * foreign, len(common) / 16) and (sure or not foreign)):
        return True
    if foreign - english >= max(1.5, len(common) / 5):
        return False
    # CLD2 often misjudges a short claim, so it settles only what is left, and only with and without the names.
    guess = foreign > english and not sure
    if len(common) < 3 and not guess:
        return True
    return _language(words, guess) in ("en", "un") or _language(common, guess) in ("en", "un")


def _is_accented(word: str) -> bool:
    return not word.isascii() and not _not_latin(word)


def _not_latin(letters: str) -> int:
    return 0 if letters.isascii() else len(re.findall("[^\0-\u036f\u1e00-\u1eff\u2000-\u2bff]", letters))


def _language(words: list[str], guess: bool) -> str:
    return str(pycld2.detect(" ".join(words), isPlainText=True, bestEffort=guess)[2][0][1])
