"""A workbook's sheets as rows of text, each value written much as Excel shows it."""

import logging
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import lru_cache
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from veridic.errors import SourceError
from veridic.sources.office import explained_damage, open_package
from veridic.sources.streams import Stream

_LOG = logging.getLogger(__name__)
_UNCALCULATED = re.compile(rb'(?<!t="str")><f>[^<]*+</f>(?:<v ?/>|<v></v>)?</c>')  # as a script writes a formula
_KIND = "an Excel workbook"
_LAST_ROW = 1 << 20  # Excel's own limit
_FORMAT_PIECE = re.compile(
    r'\[\$([^\]-]*)[^\]]*\]|"([^"]*)"|\\(.)|([$£€¥ ])|(%)'  # what a number format shows as text
    r"|([0#?][0#?,.]*|General)|\[[^\]]*\]|[_*]."  # its digits, and what shows nothing
)

# It warns of each feature that it would lose on saving, and nothing is saved here.
warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")


def sheets(stream: Stream) -> Iterator[tuple[str, Iterator[tuple[int, list[str]]]]]:
    """Each sheet that is not hidden: its name, and the number and the cells of each row that has any."""
    with open_package(stream, _KIND) as package:
        book = openpyxl.load_workbook(package, read_only=True, data_only=True, keep_links=False)
        with zipfile.ZipFile(package) as parts:
            if any(_UNCALCULATED.search(parts.read(name)) for name in parts.namelist() if "worksheets/" in name):
                _LOG.warning(
                    "%s: formulas with no saved result read as empty. Open it, and save it again.", stream.name
                )
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            yield sheet.title or "?", _rows(stream, sheet)


def _rows(stream: Stream, sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # some programs state them wrongly, and rows past them would be lost
    total = 0
    with explained_damage(stream, _KIND):
        for number, row in enumerate(sheet.iter_rows(), 1):
            if number > _LAST_ROW:
                raise SourceError(f"{stream.name} has more rows than a sheet can. Save it again as .xlsx.")
            cells = ["" if cell.value is None else _shown(cell.value, cell.number_format) for cell in row]
            stream.check_expansion(total := total + len(cells) + sum(map(len, cells)))
            if any(cells):
                yield number, cells


def _shown(value: object, form: str | None) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime):
        if form and "d" not in form.lower() and "y" in form.lower():  # the first of the month was never typed
            return f"{value:%B %Y}" if "m" in form.lower() else str(value.year)
        return str(value.date() if value.time() == time() else value.replace(microsecond=0))
    if not isinstance(value, int | float):
        return unescape(str(value)).strip()
    before, digits, after, is_share = _parts(form or "")
    number = Decimal(f"{abs(value) * (100 if is_share else 1):.15g}")  # as many digits as Excel keeps
    number /= 1000 ** (len(digits) - len(digits := digits.rstrip(",")))  # each last comma stands for a thousand
    whole, _, decimals = digits.partition(".")
    with localcontext(rounding=ROUND_HALF_UP):
        written = format(number, "," * ("," in whole) + f".{len(decimals)}" * (digits != "General") + "f")
    return f"{'-' * (value < 0)}{before}{written.zfill(whole.count('0'))}{after}".strip()


@lru_cache(maxsize=256)
def _parts(form: str) -> tuple[str, str, str, bool]:
    """A format's text before the number, its digits, its text after, and whether it shows a percentage."""
    sides: list[str] = [""]
    digits, is_share = "", False
    for piece in _FORMAT_PIECE.finditer(form[:255].partition(";")[0]):
        if piece[6]:
            sides.append("")
            digits = piece[6]
        elif piece.lastindex:
            sides[-1] += piece[piece.lastindex]
            is_share |= bool(piece[5])
    if len(sides) != 2 or re.search(r"\[[<>=]", form):  # a fraction, a power, a telephone number or a condition
        return "", "General", "", False
    return sides[0].lstrip(), digits, sides[1], is_share
