"""Damaged and contrived files give a result or a VeridicError, and nothing else."""

import io
import json
import re
import zipfile
from contextlib import suppress
from functools import partial
from html import escape
from random import Random

import docx
import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from veridic.errors import SourceError, VeridicError
from veridic.evaluation.fever import read_gold
from veridic.sources.articles import articles_to_screen
from veridic.sources.claims import read_claims
from veridic.sources.facts import Role, read_statements
from veridic.sources.files import read_entries
from veridic.sources.labelled import cited_lines, read_labelled
from veridic.sources.news import read_news
from veridic.sources.supplied import read_answers

ROUNDS = 40
ROWS = [["Version", "Price", "Range"], ["Standard", 2900, 0.5], ["Long", 3400, 120]]
WIKITEXT = """{{Infobox bike
| weight = {{convert|18.5|-|20|kg|lb}}\n| built = {{dda|1986|3|29|1932|4|4}}\n| a1 = * b\n}}
The '''K2''' is a [[bicycle|bike]].<ref>x</ref> {{val|1|e=3}} {{coord|1|2|N}} 10<sup>2</sup> [http://a.example b]
== Range ==\n* Red &amp; <math>x</math>\n{|\n|+ T\n! A !! B\n|-\n| rowspan="2" | 1 || [[c]]\n|}\n"""
REVIEW = {"claimReviewed": "It flies.", "reviewRating": {"ratingValue": 1}, "author": [{"name": "A"}], "date": "2024"}
TIME = {"snaktype": "value", "datavalue": {"type": "time", "value": {"time": "+2001-02-03T00:00:00Z", "precision": 11}}}
ENTITY = {"type": "item", "id": "Q1", "labels": {"en": {"value": "K2"}}}
ENTITY["claims"] = {"P1": [{"mainsnak": TIME, "qualifiers": {"P580": [TIME]}}]}
LABELLED = {"id": 1, "claim": "It folds.", "label": "SUPPORTS", "evidence": [[[1, 1, "K2", 0]]]}
ROW = {"id": 1, "title": "K2", "date": "1/13/2024", "text": ["It folds."], "answer": "Yes.", "sources": [], "type": "a"}
TEXTS = {
    "a.txt": "K2\n\nIt is fold-\ning, and\nred.\n\n== Range ==\n- It goes 70 km.\n",
    "a.md": "---\ntitle: K2\n---\n# A {#a}\n[It](a.md) ~~is~~.[^1]\n\n|A|B|\n|-|-|\n|1|2|\n\n"
    "!!! a\n    b\n\n[^1]: `c`\n",
    "a.mdx": "import A from 'a'\n\n<A b={{c: 1}} title=\"d\">\n  It folds. {/* e */}\n</A>\n:::tip[f]\n```\ng\n```\n",
    "a.rst": "K2\n==\n\nIt :a:`b <c>` [1]_ |d|.\n\n.. |d| replace:: e\n.. [1] f\n.. note:: g\n\n.. csv-table::\n"
    "   :header: h, i\n\n   1, 2\n\n== ==\nj  k\n== ==\n\n:l: m\n\n+--+\n|n |\n+--+\n",
    "a.html": "<title>K2</title><h1>K2</h1><nav>a</nav><ul><li><a href='/wiki/b'>c</a><sup>2</sup><br></ul><pre>d</pre>"
    "<table><caption>e<tr><th colspan=2>f<tr><td rowspan=2>1<td>2</table>"
    f"<script type='application/ld+json'>{json.dumps(REVIEW)}</script>",
    "a.eml": "Subject: =?utf-8?q?K2?=\nDate: Thu, 14 Mar 2024 10:00:00 +0000\n"
    "Content-Type: multipart/mixed; boundary=b\n"
    '\n--b\nContent-Type: text/plain; charset=utf-8\n\nIt folds.\n--b\nContent-Disposition: attachment; filename="a"\n',
    "a.csv": 'sep=,\nTitle\nid,claim,text,answer,sources,type\n1,"It is, too.",It folds.,Yes.,"[""a""]",fake\n',
    "a.tsv": 'head\trelation\ttail\tstart\tid\tname\nK2\tweight\t18 kg\t2019-03\tQ1\t"a"@en\n',
    "a.json": json.dumps([{"claimReview": [REVIEW], "text": "It flies."}, REVIEW], indent=1),
    "a.jsonl": "\n".join(map(json.dumps, [ROW, LABELLED, {"id": "K2", "lines": "0\tIt folds .\ta\tB"}])),
    "gold.jsonl": json.dumps(LABELLED),
    "entities.json": f"[\n{json.dumps(ENTITY)},\n{json.dumps({'entities': {'Q1': ENTITY}})}\n]",
    "cirrus.json": '{"index": {}}\n' + json.dumps({"title": "K2", "source_text": WIKITEXT, "redirect": [ROW]}),
    "wiki.xml": "<mediawiki><base>a/wiki/b</base><page><title>K2</title><ns>0</ns><revision><timestamp>2024-03-14"
    f"</timestamp><text>{escape(WIKITEXT, quote=False)}</text></revision></page></mediawiki>",
    "a.rss": "<rss version='2.0'><channel><item><title>K2</title><pubDate>Tue, 05 Mar 2024 10:00:00 GMT</pubDate>"
    "<description>&lt;p>It folds.</description></item></channel></rss>",
    "a.ttl": "@prefix p: <http://www.wikidata.org/prop/> . @prefix o: <http://wikiba.se/ontology#> .\n"
    "<http://www.wikidata.org/entity/Q1> p:P1 <s> . <s> <http://www.wikidata.org/prop/statement/P1> "
    '"2001-02-03T00:00:00Z"^^<a#dateTime> ; <http://www.wikidata.org/prop/statement/value/P1> <v> .\n'
    '<v> o:timePrecision 11 . [] <b> "c"@en .',
}
READERS = {
    "documents": read_entries,
    "claims": read_claims,
    "answers": read_answers,
    "articles": lambda path: articles_to_screen([path]),
    "news": read_news,
    "facts": partial(read_statements, role=Role.FACTS),
    "names": partial(read_statements, role=Role.NAMES),
    "gold": read_gold,
    "labelled": lambda path: [*cited_lines(path), *read_labelled(path, {("K2", 0): "It folds."})],
}
PIECES = [b"", b"\n", b"\0", b"\xff", b"-1", b"0", b"9" * 30, b"1e999", b"null", b"[]", b"{}", b"\\ud800", "²".encode()]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.sampled_from(["SUPPORTS"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from([*ROW, "name", "page"]), inner),
    max_leaves=6,
)


def mutated(data: bytes, chance: Random) -> bytes:
    tokens = re.findall(rb"\w+|\W", data)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(tokens))
        taken = tokens[start : start + chance.choice([1, 1, 1, 3, 20])]
        others = [chance.choice(PIECES), chance.choice(tokens), b"".join(taken) * chance.choice([2, 50])]
        tokens[start : start + len(taken)] = [chance.choice(others)]
    return b"".join(tokens)


def mutated_part(data: bytes, chance: Random) -> bytes:
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(changed, "w") as new:
        chosen = chance.choice([name for name in old.namelist() if re.search("document|content|slide|xl/", name)])
        for name in old.namelist():
            new.writestr(name, mutated(old.read(name), chance) if name == chosen else old.read(name))
    return changed.getvalue()


def sample(name: str) -> bytes:
    data = io.BytesIO()
    if name == "a.pdf":
        SimpleDocTemplate(data, pageCompression=0, invariant=1).build([Table(ROWS), Paragraph("10<super>2</super>")])
    elif name == "a.xlsx":
        book = openpyxl.Workbook()
        for row in ROWS:
            book.active.append(row)
        book.save(data)
    elif name == "a.docx":
        file = docx.Document()
        file.add_heading("K2")
        file.add_table(2, 2).cell(0, 0).merge(file.tables[0].cell(1, 0)).text = "It folds."
        file.save(data)
    return data.getvalue() or TEXTS[name].encode()


def readers_of(path) -> list:
    def gives_something(reader) -> bool:
        with suppress(VeridicError):
            return any(not (getattr(each, "problem", None) or getattr(each, "error", None)) for each in reader(path))
        return False

    return list(filter(gives_something, READERS.values()))


@pytest.mark.parametrize("name", [*TEXTS, "a.pdf", "a.xlsx", "a.docx"])
def test_damaged_files(save, name):
    sound, chance = sample(name), Random(name)
    readers = readers_of(save(name, sound))
    assert readers
    for _ in range(ROUNDS if name in TEXTS else ROUNDS // 4):
        path = save(name, (mutated_part if sound.startswith(b"PK") else mutated)(sound, chance))
        for reader in readers:
            try:
                list(reader(path))
            except SourceError as error:
                assert name in str(error)


@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(st.sampled_from([ROW, LABELLED, REVIEW, ENTITY, ROW | {"entities": {}}]), JSON, st.data())
def test_a_field_of_any_type(save, row, value, data):
    path = save("a.jsonl", json.dumps(row | {data.draw(st.sampled_from(sorted(row))): value}))
    for reader in READERS.values():
        try:
            list(reader(path))
        except SourceError as error:
            assert "a.jsonl" in str(error)
