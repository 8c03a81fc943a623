"""The inputs of timing.py, each made once. A small one is an even sample of the large one, so both are as hard."""

import gzip
import json
import re
import textwrap
from functools import cached_property, wraps
from itertools import chain, islice
from pathlib import Path
from random import Random
from xml.etree import ElementTree

from processes import VERIDIC, run
from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize
from reportlab.pdfgen.canvas import Canvas

from veridic.sources.rows import read_records

_OPENING = re.compile(r"0\t([A-Z][\w ]{2,40}?) ((?:is|was) an? [\w ,]{10,100}) \.\n", re.ASCII)
_PAGE_LINES, _LINE_CHARACTERS = 28, 72  # about 300 words, as in a book
_LABEL = NamedNode("http://www.w3.org/2000/01/rdf-schema#label")


def kept(suffix=""):
    """The method writes to a path, and its caller gets that path."""

    def decorate(write):
        @wraps(write)
        def path_of(self, *sizes):
            path = self.work / ("-".join([write.__name__, *map(str, sizes)]) + suffix)
            if not (done := path.with_name(f".{path.name}.done")).exists():
                write(self, path, *sizes)
                done.touch()
            return path

        return path_of

    return decorate


def sample(rows, count):
    rows = list(rows)
    if count > len(rows):
        raise SystemExit(f"{count:,} rows were asked for, of {len(rows):,}. Lower --scale.")
    Random(0).shuffle(rows)
    return rows[:count]


def write_rows(path, rows):
    text = "".join(json.dumps(row) + "\n" for row in rows).encode()
    path.write_bytes(gzip.compress(text, 1) if path.suffix == ".gz" else text)


def paragraphs(text):
    return [line for line in text.splitlines() if len(line) > 200]


class Inputs:
    def __init__(self, data: Path, work: Path):
        self.data, self.work = data, work

    def _rows(self, name):
        return read_records(self.data / name)

    def _table(self, name):
        return [line.split("\t") for line in (self.data / "graphs/wiki27k" / name).read_text("utf-8").splitlines()]

    @cached_property
    def _vital(self):
        return list(self._rows("wikipedia/vital-2022.jsonl.gz"))

    @kept()
    def library(self, path, source, *sizes):
        """Of what another method writes."""
        run(VERIDIC, "add", getattr(self, source)(*sizes), "--library", path, statuses=(0, 1))

    def fever(self):
        return self.data / "checking/fever/pages"

    def scifact(self):
        return self.data / "checking/scifact/pages.jsonl.gz"

    @kept(".jsonl")
    def pages(self, path, count):
        """FEVER's whole pages, with distractors to make up the number."""
        write_rows(path, islice(chain(*map(read_records, sorted(self.fever().iterdir()))), count))

    @kept(".jsonl")
    def claims(self, path, count):
        """FEVER's held-out claims are under 5,000. The rest of 10,000 open Simple English pages: half as they stand,
        and half with another page's subject."""
        found = (row["claim"] for name in ("test", "whole-pages") for row in self._rows(f"checking/fever/{name}.jsonl"))
        pages = self._rows("checking/fever/pages/wiki-003-simple-distractors.jsonl.gz")
        openings = [m.groups() for m in islice(filter(None, (_OPENING.match(p["lines"]) for p in pages)), 7_000)]
        made = (f"{openings[n - n % 2 * 99][0]} {rest.replace(' ,', ',')}." for n, (_, rest) in enumerate(openings))
        distinct = islice(dict.fromkeys(chain(found, made)), 10_000)
        write_rows(path, ({"claim": claim} for claim in sample(distinct, count)))

    @kept(".pdf")
    def pdf(self, path, count):
        prose = sample((each for row in self._vital for each in paragraphs(row["text"]) if each.isascii()), 8 * count)
        lines = (line for paragraph in prose for line in [*textwrap.wrap(paragraph, _LINE_CHARACTERS), ""])
        canvas = Canvas(str(path))
        for _ in range(count):
            text = canvas.beginText(72, 770)
            text.textLines(list(islice(lines, _PAGE_LINES)))
            canvas.drawText(text)
            canvas.showPage()
        canvas.save()

    @kept()
    def folder(self, path, count):
        """Sections of articles, as Markdown and plain text, a hundred to a folder."""
        sections = ((row["title"], paragraphs(part)) for row in self._vital for part in row["text"].split("\n=="))
        for number, (title, prose) in enumerate(sample((each for each in sections if each[1]), count)):
            file = path / str(number // 100) / f"{number}.{'md' if number % 2 else 'txt'}"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text("\n\n".join([f"# {title}" if number % 2 else title, *prose]), encoding="utf-8")

    @kept(".jsonl.gz")
    def wikipedia(self, path, count):
        write_rows(path, ({"title": row["title"], "text": row["text"]} for row in sample(self._vital, count)))

    @kept(".txt")
    def article(self, path, count):
        """So many paragraphs of the longest article."""
        longest = max((paragraphs(row["text"]) for row in self._vital), key=len)
        path.write_text("\n\n".join(sample(longest, count)), encoding="utf-8")

    @kept(".jsonl")
    def answers(self, path, count):
        """ChatGPT's, each with the passages that a search found for it."""

        def found(row):
            passages = (
                passage for each in row["sentences"].values() for group in each["auto_evidence"] for passage in group
            )
            return list(dict.fromkeys(passages))

        rows = (
            {"question": row["prompt"], "answer": row["response"], "sources": found(row)}
            for row in self._rows("answers/factcheck-bench.jsonl.gz")
        )
        write_rows(path, sample((row for row in rows if row["sources"]), count))

    @kept(".nt")
    def graph(self, path, count):
        """Wiki27K's facts and their names in one file, which can also be uploaded."""
        facts = sample(self._table("train.txt"), count)
        names = dict(self._table("entity2label.txt"))
        names |= json.loads((self.data / "graphs/wiki27k/relation2label.json").read_bytes())
        nodes = {part: NamedNode(f"http://example.org/{part}") for part in chain(*facts)}
        labels = (Triple(node, _LABEL, Literal(names[part], language="en")) for part, node in nodes.items())
        serialize(chain(labels, (Triple(*map(nodes.get, fact)) for fact in facts)), path, RdfFormat.N_TRIPLES)

    @kept(".tsv")
    def triples(self, path, count):
        rows = sample(self._table("test.txt") + self._table("test_negatives.txt"), count)
        lines = ("\t".join(f"http://example.org/{part}" for part in row) + "\n" for row in rows)
        path.write_text("".join(lines), encoding="utf-8")

    @kept(".jsonl")
    def sentences(self, path, count):
        write_rows(path, sample(({"claim": r["claim"]} for r in self._rows("graphs/wiki27k/sentences.jsonl")), count))

    @kept(".rss")
    def feed(self, path, count):
        channel = ElementTree.SubElement(rss := ElementTree.Element("rss", version="2.0"), "channel")
        for row in sample(self._rows("news/articles-test.jsonl.gz"), count):
            item = ElementTree.SubElement(channel, "item")
            ElementTree.SubElement(item, "title").text = row["title"]
            ElementTree.SubElement(item, "description").text = re.sub(r"[\x00-\x08\x0b-\x1f]", " ", row["text"])
        ElementTree.ElementTree(rss).write(path, "utf-8", xml_declaration=True)
