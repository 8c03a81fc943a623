"""A file of claims to check, one a row."""

from collections.abc import Iterator
from pathlib import Path

from veridic.errors import SourceError
from veridic.language.sentences import tidy
from veridic.records import Claim, Rejected
from veridic.sources.fields import Row, lower_names, row_id
from veridic.sources.rows import ROWS, is_json, json_rows, read_rows, with_column, with_opening
from veridic.sources.streams import Stream, open_input

_JSON_AMONG_LINES = "is JSON, but the first line is not. Use one form for every row."
_NOT_LINES = (".docx", ".doc", ".pdf", ".odt", ".rtf", ".html", ".htm", ".xls", ".ods", ".numbers", ".zip")


def read_claims(path: Path, column: str | None = None) -> Iterator[Claim | Rejected]:
    """Yield one claim or rejection for each row of a file, or of standard input when the path is `-`."""
    column = (column or "claim").strip().lower()
    with open_input(path) as stream:
        number = 0
        for number, row in enumerate(with_column(stream, _rows(stream, column), [column]), 1):
            yield _claim(row, number, column)
        if not number:
            raise SourceError(f"{stream.name} has no claims. Write one claim on each row.")


def _rows(stream: Stream, column: str) -> Iterator[Row]:
    if stream.extension in ROWS:
        return read_rows(stream, [column])
    if stream.extension in _NOT_LINES:
        raise SourceError(
            f"{stream.name} is not a list of claims. Save it as .xlsx, .csv or .txt, or check a document with --file."
        )
    opening, lines = with_opening(stream.lines())
    if is_json(opening):
        return json_rows(stream, lines)
    return (
        Row(number, {column: line}, _JSON_AMONG_LINES if line.startswith('{"') else None)
        for number, line in enumerate(lines, 1)
        if line.strip()
    )


def _claim(row: Row, number: int, column: str) -> Claim | Rejected:
    fields = lower_names(row.fields)
    claim_id, text = row_id(fields.get("id"), number), fields.get(column)
    if row.problem:
        return Rejected(claim_id, None, row.fault())
    if text is not None and not isinstance(text, str):
        return Rejected(claim_id, None, row.fault(f"has a {column} that is not text. Write it as a sentence."))
    if not (text := tidy(text or "")):
        return Rejected(claim_id, None, row.fault(f"has no {column}. Write one, or remove the row."))
    return Claim(text, claim_id)
