"""Each reader's processor time on a file, and on one ten times as long."""

import argparse
import csv
import io
import json
import tempfile
import time
from collections.abc import Callable
from html import escape
from itertools import cycle, islice
from pathlib import Path

import docx
import openpyxl
from reportlab import platypus

from veridic.sources.files import read_documents

Section = tuple[str, str]  # a heading and a paragraph
TABLE = [["Version", "Price", "Range"], ["Standard", "$2,900", "70 km"], ["Long", "$3,400", "120 km"]]


def table(opening: str, between: str, ending: str, rows: list[list[str]] = TABLE) -> str:
    return "".join(opening + between.join(row) + ending for row in rows)


def joined(form: str, quote: Callable[[str], str] = str) -> Callable[[list[Section]], bytes]:
    return lambda sections: "".join(form.format(*map(quote, section)) for section in sections).encode()


def pdf(sections: list[Section]) -> bytes:
    data, blocks = io.BytesIO(), []
    for section in sections:
        blocks += [*(platypus.Paragraph(escape(text)) for text in section), platypus.Table(TABLE, colWidths=90)]
    platypus.SimpleDocTemplate(data).build(blocks)
    return data.getvalue()


def word(sections: list[Section]) -> bytes:
    data, file = io.BytesIO(), docx.Document()
    for _, text in sections:
        file.add_paragraph(text)
    file.save(data)
    return data.getvalue()


def workbook(sections: list[Section]) -> bytes:
    data, book = io.BytesIO(), openpyxl.Workbook()
    for row in [("Subject", "Remark"), *sections]:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


def comma_separated(sections: list[Section]) -> bytes:
    csv.writer(text := io.StringIO()).writerows([("Subject", "Remark"), *sections])
    return text.getvalue().encode()


def wiki(sections: list[Section]) -> bytes:
    text = joined("== {} ==\n{}\n{{|\n" + table("|-\n|", "||", "\n") + "|}}\n", escape)(sections)
    return b"<mediawiki><page><title>A</title><revision><text>%s</text></revision></page></mediawiki>" % text


WRITERS = {
    ".txt": joined("== {} ==\n{}\n\n"),
    ".md": joined("## {}\n\n{}\n\n" + table("|", "|", "|\n", [TABLE[0], ["-"] * 3, *TABLE[1:]]) + "\n"),
    ".mdx": joined('<Card title="{}">\n  {}\n</Card>\n\n', escape),
    ".rst": joined("{}\n" + "=" * 80 + "\n\n{}\n\n.. csv-table::\n\n" + table("   ", ";", "\n") + "\n"),
    ".html": joined("<h2>{}</h2><p>{}</p><table>" + table("<tr><td>", "<td>", "") + "</table>", escape),
    ".jsonl": joined('{{"title": {}, "text": {}}}\n', json.dumps),
    ".csv": comma_separated,
    ".xlsx": workbook,
    ".docx": word,
    ".pdf": pdf,
    ".xml": wiki,
}


def seconds(path: Path) -> float:
    started = time.process_time()
    for _ in read_documents(path):
        pass
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=Path, help="a file of documents, whose sentences fill the files")
    parser.add_argument("--sections", type=int, default=150, help="in the shorter file; five fill a page")
    parser.add_argument("--keep", type=Path, help="a folder to leave the files in")
    arguments = parser.parse_args()
    found = (
        (document.title, " ".join(sentence.text for sentence in document.sentences[start : start + 5]))
        for document in read_documents(arguments.articles)
        for start in range(0, len(document.sentences), 50)
    )
    sections = list(islice(cycle(found), 10 * arguments.sections))
    with tempfile.TemporaryDirectory() as scratch:
        for extension, write in WRITERS.items():
            short, long = (Path(arguments.keep or scratch, name + extension) for name in ("short", "long"))
            short.write_bytes(write(sections[::10]))
            long.write_bytes(write(sections))
            less, more = (min(seconds(path) for _ in range(3)) for path in (short, long))
            print(f"{extension:7}{less:7.3f} s{more:7.3f} s{more / less:6.1f} times")


if __name__ == "__main__":
    main()
