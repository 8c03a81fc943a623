"""Writes out templates. Their definitions are programs that only MediaWiki runs, so the common ones are known here."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from veridic.sources.draft import superscript
from veridic.sources.wikipedia import figures, infobox
from veridic.sources.wikipedia.figures import Named
from veridic.sources.wikipedia.markup import BREAK, GAP, LIST_ITEM

Writer = Callable[[Sequence[str], Named], str]

_BRACES = re.compile(r"(\{\{|\}\})")
_PARAMETER = re.compile(r"\s*+([\w ()/.%-]++)\s*+=")
_DEEPEST = 100  # as in MediaWiki
_SILENT = re.compile(
    r"(?:v?cite|citation|harv|sfn|efn|refn|ipa|respell|pronunciation|audio|use |pp-|defaultsort|displaytitle|#tag:ref)"
    r".*|r|rp|ref|ref label|note|cn|fact|sic|anchor|clear|-|short description|increase|decrease|steady|hs|ntsh"
    r"|flag ?icon|.* icon|in lang|webarchive|wayback|listen|.* needed|dead link|clarify|when|who|which|by whom"
)
_LANGUAGE = re.compile(r"lang-[a-z-]+")
_COUNTRY = re.compile(r"[A-Z]{3}")
_SYMBOLS = {
    **dict.fromkeys(("nbsp", "spaces", "space", "thinsp", "sp"), " "),
    **dict.fromkeys(("snd", "spnd", "sndash", "spaced ndash", "spaced en dash", "spaced endash", "dash"), " \u2013 "),
    **dict.fromkeys(("mdash", "mdashb", "em dash"), "\u2014"),
    **dict.fromkeys(("ndash", "en dash", "--"), "\u2013"),
    **dict.fromkeys(("·", "•", "dot", "middot", "br", "break"), BREAK),
    **dict.fromkeys(("!", "pipe"), "&#124;"),
    **{"=": "&#61;", "'": "&#39;", "'s": "&#39;s", "' \"": '&#39;"', "pi": "π", "eqm": "⇌"},
}


def _nth(place: int, *names: str, form: str = "{}", otherwise: str = GAP) -> Writer:
    def write(values: Sequence[str], named: Named) -> str:
        stated = next(filter(None, map(named.get, names)), None)
        stated = stated or (values[place] if -len(values) <= place < len(values) else None)
        return form.format(stated) if stated else otherwise

    return write


def _list(values: Sequence[str], named: Named) -> str:
    return BREAK.join(LIST_ITEM.sub(BREAK, item).replace("\n", " ") for item in values)


def _ship(prefix: str) -> Writer:
    return lambda values, _: " ".join([prefix, *values[:1]])


_GROUPS: dict[str, Writer] = {
    "convert, cvt": figures.convert,
    "height": figures.height,
    "val": figures.value,
    "frac, sfrac, fraction": figures.fraction,
    "formatnum, nts": lambda values, _: figures.grouped(values[0]) if values else GAP,
    "e, x10^": lambda values, _: f" \u00d7 10{superscript(''.join(values[:1]))}",
    "sup": lambda values, _: f"<sup>{''.join(values[:1])}</sup>",
    "birth date, birth date and age, bda, dob, death date, start date, start date and age, end date, end date and age, "
    "film date, release date, dts, date table sorting, birth year and age, birth-date, death-date, start-date, "
    "end-date, birth-date and age, death-date and age": figures.date,
    "death date and age, dda": figures.death,
    "as of": figures.as_of,
    "oldstyledate": lambda values, _: " ".join(values[:2]),
    "marriage": figures.marriage,
    "coord": figures.coordinates,
    "circa, c., ca": _nth(0, form="c. {}", otherwise="c."),
    "floruit, fl., fl": _nth(0, form="fl. {}", otherwise="fl."),
    "reign, r.": lambda values, _: "r. " + "\u2013".join(values[:2]),
    "us$, usd, us dollar": _nth(0, form="US${}", otherwise="US$"),
    "gbp, £": _nth(0, form="£{}", otherwise="£"),
    "eur, euro, €": _nth(0, form="€{}", otherwise="€"),
    "inr, inrconvert": lambda values, _: "₹" + "".join(values[:1]) + _indian_multiple(values[1:2]),
    "nowrap, nobr, small, smaller, big, larger, large, nobold, noitalic, em, strong, sc, smallcaps, small caps, sub, "
    "math, mvar, var, code, center, abbr, tooltip, vanchor, visible anchor, keypress, nihongo, flag, flagu, "
    "flagcountry, flag country, fb, ill, interlanguage link, interlanguage link multi, date, year, death year and age, "
    "railgauge, track gauge, nastaliq, proper name, not a typo, format price": _nth(0, "lt", "name"),
    "lang, langx, native name, script, color, colour, sort": _nth(1, "text"),
    "transl, transliteration, resize, longitem, align": _nth(-1),
    "angbr, angle bracket, vr": _nth(0, form="⟨{}⟩"),
    "quote, blockquote, quotation, cquote": _nth(0, "text", "quote", form='"{}"'),
    "chem, chem2, linktext": lambda values, _: "".join(values),
    "sortname": lambda values, _: " ".join(values[:2]),
    "hlist, ubl, ubil, unbulleted list, vunblist, plainlist, plain list, flatlist, flat list, bulleted list, "
    "collapsible list": _list,
    "columns-list, div col": lambda values, _: "".join(f"\n{value}\n" for value in values if value.startswith("*")),
}
_WRITERS = {name: writer for names, writer in _GROUPS.items() for name in names.split(", ")}
_WRITERS |= {prefix.lower(): _ship(prefix) for prefix in ("USS", "HMS", "HMAS", "SS", "RMS", "MV", "SMS")}
_CELLS = {"yes": "Yes", "no": "No", "n/a": "N/A", "won": "Won", "nom": "Nominated", "tba": "TBA"}
_WRITERS |= {name: _nth(0, otherwise=word) for name, word in _CELLS.items()}


def _indian_multiple(code: Sequence[str]) -> str:
    words = {"k": "thousand", "m": "million", "b": "billion", "t": "trillion", "l": "lakh", "c": "crore"}
    return f" {words.get(code[0], GAP)}" if code and code[0] else ""


def expand(text: str) -> str:
    """Replace each template by its words, the innermost first."""
    stack: list[list[str]] = [[]]
    boxes: list[str] = []
    for piece in _BRACES.split(text):
        if piece == "{{":
            stack.append([])
        elif piece == "}}" and len(stack) > 1:
            call = "".join(stack.pop())
            stack[-1].append(_write(call, boxes, outermost=len(stack) == 1) if len(stack) < _DEEPEST else GAP)
        else:
            stack[-1].append(piece)
    # A template that is never closed loses its own line, and not the rest of the page.
    return "".join(stack[0]) + "".join(f"{GAP}\n" + "".join(rest).partition("\n")[2] for rest in stack[1:])


@lru_cache(maxsize=10_000)
def _find(written: str) -> str | Writer | None:
    """A template's fixed text, or its writer. None for an infobox."""
    name = " ".join(written.replace("_", " ").lower().split()).removeprefix("template:")
    if name in _WRITERS:
        return _WRITERS[name]
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    if infobox.NAME.match(name):
        return None
    if _SILENT.fullmatch(name):
        return ""
    if _LANGUAGE.fullmatch(name):
        return _WRITERS["nowrap"]
    return written.strip() if _COUNTRY.fullmatch(written.strip()) else _unknown


def _unknown(values: Sequence[str], named: Named) -> str:
    return "" if "date" in named and not values else GAP  # editors date their tags, such as "dubious"


def _write(call: str, boxes: list[str], outermost: bool) -> str:
    if call[:10].lower() == "formatnum:":
        call = call.replace(":", "|", 1)
    name, *parameters = call.split("|")
    if isinstance(writer := _find(name[:100]), str):
        return writer
    values, named = [], {}
    for parameter in parameters:
        if key := _PARAMETER.match(parameter):
            named[key[1].strip()] = parameter[key.end() :].strip()
        else:
            values.append(parameter.strip())
    while str(len(values) + 1) in named:
        values.append(named.pop(str(len(values) + 1)))
    if writer:
        return writer(values, named)
    # A page's second box may be about something else, such as a film's soundtrack.
    subject = named.get("name", "") if boxes and outermost else ""
    boxes += [name] * outermost
    return infobox.write(named, subject)
