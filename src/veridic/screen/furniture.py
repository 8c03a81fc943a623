"""What a page or an export sets around an article. It is blanked out, so that offsets do not change."""

import re
from html import unescape

_MARKUP = re.compile(
    r"""<(script|style)\b[^<>]*+> (?:[^<]|<(?!/?\1))*+ </\1>
    | <!-- (?:[^<>]|<(?!!--)|(?<!--)>)*+ >
    | </?[a-z]\w*+ (?:[\s/][^<>]*+)? >""",
    re.IGNORECASE | re.VERBOSE,
)
_ENDS_LINE = re.compile(r"</?(?:p|div|br|li|h\d)\b", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{2,8};")
_UNSEEN = "\xad"  # a soft hyphen, which does not break a word
_NOTICE = re.compile(
    r"""^[ \t]*+(?:
        (?:advertisement|continue\ reading|read\ more|story\ continues\ below)\W{0,9}
        | share\ this(?:\ \w+)?:.{0,100}
        | the\ post\ .{1,300}\ appeared\ first\ on\ .{1,100}
        | (?:\u00a9|copyright\ (?:\u00a9|\d{4})).{0,200}
    )[ \t\r]*+$""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_SIGN_OFF = re.compile(r"[-\u2013\u2014 ]*[A-Z][\w'\u2019]*+(?: (?:[A-Z][\w'\u2019]*+|of|the|and|&)){0,5}")
_MOST_SIGN_OFFS = 3


def blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def without_markup(text: str) -> str:
    """An export often holds its articles as HTML."""
    text = _MARKUP.sub(lambda tag: "\n".ljust(len(tag[0])) if _ENDS_LINE.match(tag[0]) else blank(tag), text)
    return _ENTITY.sub(_decoded, text)


def _decoded(entity: re.Match[str]) -> str:
    character, width = unescape(entity[0]), len(entity[0])
    if character in ("'", "\u2019"):
        return character.rjust(width, _UNSEEN)
    return character.ljust(width, _UNSEEN if character.isalpha() else " ")


def without_notices(text: str) -> str:
    """Lines that are not the writer's, and last lines that are only names: the writer's, or the outlet's."""
    kept = _NOTICE.sub(blank, text)
    for _line in range(_MOST_SIGN_OFFS):
        rest, _, last = kept.rstrip().rpartition("\n")
        if rest and _SIGN_OFF.fullmatch(last):
            kept = rest
    return kept.ljust(len(text))
