"""What a reader of the manual has to hand: small invented files, under the names that its examples use."""

import bz2
import gzip
import json
import shutil
import zipfile

import docx
import pyarrow.parquet
from libzim.writer import Creator, Hint, Item, StringProvider
from reportlab.pdfgen.canvas import Canvas

import veridic
from tests import invented
from tests.docs.manual import ROOT
from veridic.cli.check import EXAMPLE

REFUNDS, CROSSING = "Refunds take five days.", "The crossing takes 50 minutes."
WIKI = {"Tern Island Ferry": f"The Tern Island Ferry is a ferry. {CROSSING}", "MMR vaccine": "The MMR vaccine is safe."}
_NEWS = invented.news(20)
_SHORT = invented.CLAIMS[:3]
_CHECKED = [{"claim": CROSSING}, {"claim": "The ferry takes cars."}]
_TYPES = "reliable", "bias", "conspiracy", "fake", "political", "satire"
_TYPED = [
    {"text": invented.article("advert" if place else "garden", n, 20), "site": f"{kind}{n % 8}.example", "type": kind}
    for n in range(55)
    for place, kind in enumerate(_TYPES)
]
_ITEMS = "".join(f"<item><title>Day {n}</title><description>{_NEWS[n]['text']}</description></item>" for n in range(3))
_WARSAW = {"entity-type": "item", "numeric-id": 2, "id": "Q2"}
_BIRTH = {"mainsnak": {"snaktype": "value", "datavalue": {"type": "wikibase-entityid", "value": _WARSAW}}}

FILES = {
    "docs/refunds.md": f"# Refunds\n\n{REFUNDS}\n",
    "docs/tern-island-ferry.md": (EXAMPLE / "tern-island-ferry.md").read_text(encoding="utf-8"),
    "docs/mills.jsonl": invented.PAGES,
    "article.md": f"{CROSSING} Refunds take ten days.",
    "claims.csv": _CHECKED,
    "answers.jsonl": [{"question": "How long do refunds take?", "answer": REFUNDS}],
    "with-sources.jsonl": [{"answer": REFUNDS, "sources": [REFUNDS]}],
    # Screening
    "feed.rss": f'<rss version="2.0"><channel><title>News</title>{_ITEMS}</channel></rss>',
    "inbox/letter.txt": _NEWS[0]["text"],
    "articles.csv": [{"text": f"{CROSSING} {row['text']}"} for row in _NEWS[:2]],
    "articles.jsonl": _NEWS[:4],
    "news.csv": _NEWS,
    "other-sites.csv": [row | {"site": "other.example"} for row in _NEWS[:6]],
    "articles.jsonl.gz": _NEWS[:4],
    "articles-train.jsonl.gz": _TYPED,
    "articles-dev.jsonl.gz": _TYPED[:6],
    "articles-test.jsonl.gz": _TYPED[6:12],
    # Graphs
    "latest-all.json.gz": [
        {"type": "item", "id": "Q1", "labels": {"en": {"value": "Marie Curie"}}, "claims": {"P19": [_BIRTH]}}
    ],
    "ontology.ttl": "<https://example.org/Warsaw> <https://example.org/country> <https://example.org/Poland> .",
    "triples.tsv": ["Q1\tplace of birth\tQ2", *invented.FACTS],
    "labels.tsv": ["Q1\tMarie Curie", "Q2\tWarsaw", "Q3\tLyon"],
    "questions.tsv": ["Marie Curie\tplace of birth\tWarsaw", invented.TRUE[0]],
    "valid.tsv": invented.TRUE[:20],
    "valid-false.tsv": invented.FALSE[:20],
    "test.tsv": invented.TRUE[20:],
    "test-false.tsv": invented.FALSE[20:],
    "sentences.jsonl": [
        {"claim": f"Marie Curie was born in {p}.", "in_graph": p != "Lyon"} for p in ("Warsaw", "Lyon")
    ],
    # Training and measuring
    "corrections.csv": invented.PAIRS[:6],
    "corrections.jsonl": invented.PAIRS[:6],
    "more.csv": invented.PAIRS[:3],
    "train.jsonl": invented.PAIRS,
    "fever-train.jsonl.gz": invented.PAIRS,
    "pages.jsonl": invented.PAGES,
    "dev.jsonl": invented.CLAIMS,
    "test.jsonl": _SHORT,
    "claims.jsonl": _SHORT,
    "crowdsourced.csv": invented.DEBATE,
    "kinds.csv": invented.KINDS,
    "groundtruth.csv": invented.DEBATE,
    "factcheck-bench.jsonl.gz": [
        {"prompt": "", "response": REFUNDS, "sentences": {"1": {"text": REFUNDS, "sentence_checkworthiness": "yes"}}}
    ]
    * 32,
    "vital-2022.jsonl.gz": [{"title": mill, "text": invented.PROSE} for mill in invented.MILLS * 5],
}


def wiki_dump():
    pages = (f"<page><title>{t}</title><ns>0</ns><revision><text>{x}</text></revision></page>" for t, x in WIKI.items())
    return bz2.compress(f"<mediawiki>{''.join(pages)}</mediawiki>".encode())


class _ZimPage(Item):
    def __init__(self):
        super().__init__()
        self.get_path = self.get_title = lambda: "Ferry"
        self.get_mimetype, self.get_hints = lambda: "text/html", lambda: {Hint.FRONT_ARTICLE: True}
        self.get_contentprovider = lambda: StringProvider(f"<p>{CROSSING}</p>")


def lay_out(folder):
    for name, content in FILES.items():
        file = invented.write(folder / name.removesuffix(".gz"), content)
        if name.endswith(".gz"):
            (folder / name).write_bytes(gzip.compress(file.read_bytes()))
    for name in ("article.pdf", "report.pdf"):
        canvas = Canvas(str(folder / name))
        canvas.drawString(72, 770, CROSSING)
        canvas.save()
    handbook = docx.Document()
    handbook.add_paragraph(REFUNDS)
    handbook.save(folder / "handbook.docx")
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(_CHECKED), folder / "claims.parquet")
    with Creator(folder / "wikipedia_en_all.zim").config_nbworkers(1) as creator:
        creator.add_item(_ZimPage())
    with zipfile.ZipFile(folder / "wiki-pages.zip", "w") as archive:
        archive.writestr("wiki-pages/wiki-001.jsonl", "\n".join(map(json.dumps, invented.PAGES)))
    (folder / "dump.xml.bz2").write_bytes(wiki_dump())
    shutil.copytree(ROOT / "benchmarks/cases", folder / "benchmarks/cases")
    for name, source in {"default-library": "docs", "handbook": "docs", "lib": "pages.jsonl"}.items():
        assert not veridic.Library(folder / name).add(folder / source).failed
    assert not veridic.Library(folder / "lib").add(facts=folder / "triples.tsv").failed
