import bz2
import gzip
import json
import sys
import tracemalloc

import pyarrow
import pytest
from libzim.writer import Creator, Hint, Item, StringProvider
from pyarrow import parquet

from veridic.errors import SourceError
from veridic.records import Document, Mention, Redirect
from veridic.sources.files import read_documents, read_entries

TEXT = "Orvik lies on the [[River Senn|Senn]].\n== History ==\nIt is old."
SITE = "<siteinfo><base>https://simple.wikipedia.org/wiki/Main_Page</base></siteinfo>"


def revision(text, day="2020-01-02"):
    return f"<revision><timestamp>{day}T00:00:00Z</timestamp><model>wikitext</model><text>{text}</text></revision>"


def page(title, inside, namespace=0):
    return f"<page><title>{title}</title><ns>{namespace}</ns>{inside}</page>"


def export(*pages):
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{SITE}{"".join(pages)}</mediawiki>'.encode()


def outline(document):
    return [(sentence.section, sentence.text) for sentence in document.sentences]


WHOLE = [(None, "Orvik lies on the Senn."), ("History", "It is old.")]


@pytest.mark.parametrize(
    "name", ["simplewiki-2026-02-01-p1p9.xml.bz2", "simplewiki-20260201-pages-articles-multistream1.xml-p1p9.bz2"]
)
def test_xml_gives_articles_and_redirects_with_the_dumps_date(save, name):
    dump = export(
        page("Orvick", '<redirect title="Orvik &amp; Co" />' + revision("#REDIRECT [[Orvik]]")),
        page("Talk:Orvik", revision("It is not."), namespace=1),
        page("Orvik &amp; Co", revision(TEXT)),
    )
    path = save(name, bz2.compress(dump[:200]) + bz2.compress(dump[200:]))
    redirect, document = read_entries(path)
    assert redirect == Redirect("Orvick", "Orvik & Co")
    assert (document.url, document.date) == ("https://simple.wikipedia.org/wiki/Orvik_%26_Co", "2026-02-01")
    assert outline(document) == WHOLE
    assert document.mentions == (Mention("Senn", "River Senn"),)
    assert outline(list(read_entries(path, openings=True))[1]) == WHOLE[:1]
    assert list(read_documents(path)) == [document]


def test_of_a_history_only_the_newest_revision_is_read(read):
    revisions = revision("Old.", "2019-01-01") + revision("New.", "2021-05-06") + revision("Older.", "2018-01-01")
    (document,) = read("saved.xml", export(page("Orvik", revisions)))
    assert (outline(document), document.date) == ([(None, "New.")], "2021-05-06")


@pytest.mark.parametrize("name", ["cut.xml", "cut.xml.bz2"])
def test_a_truncated_dump_is_refused(read, name):
    dump = export(*(page(f"Page {number}", revision(TEXT)) for number in range(50)))
    with pytest.raises(SourceError, match="corrupt or cut short"):
        read(name, (bz2.compress(dump) if name.endswith("bz2") else dump)[:-30])


def test_other_xml_is_refused(read):
    with pytest.raises(SourceError, match="only MediaWiki's"):
        read("sitemap.xml", "<urlset><page><title>A</title></page></urlset>")


def test_a_dump_cannot_read_another_file(save, sentences):
    private = save("private.txt", "The code is 1234.")
    declaration = f'<!DOCTYPE mediawiki [<!ENTITY x SYSTEM "{private.as_uri()}">]>'.encode()
    assert sentences("a.xml", declaration + export(page("Orvik", revision("It says &x;")))) == ["It says"]


def test_a_dump_is_read_in_constant_memory(save):
    path = save("long.xml", export(*(page(f"Page {number}", revision("word " * 2000)) for number in range(1500))))
    tracemalloc.start()
    count = sum(1 for _ in read_entries(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1500 and peak < path.stat().st_size / 2


def test_cirrus_prefers_wikitext_and_lists_redirects(save):
    others = [{"namespace": 0, "title": "Orvick"}, {"namespace": 2, "title": "Draft"}]
    rows = [
        {"namespace": 0, "title": "Orvik", "wiki": "enwiki", "source_text": TEXT, "text": "No.", "redirect": others},
        {"namespace": 0, "title": "Senn", "text": "It flows. It floods.", "opening_text": "It flows."},
        {"namespace": 14, "title": "Rivers", "text": "A category."},
    ]
    lines = "".join(f'{{"index":{{"_id":1}}}}\n{json.dumps(row)}\n' for row in rows)
    path = save("enwiki-20251229-cirrussearch-content.json.gz", gzip.compress(lines.encode()))
    orvik, redirect, senn = read_entries(path)
    assert (outline(orvik), orvik.url, orvik.date) == (WHOLE, "https://en.wikipedia.org/wiki/Orvik", "2025-12-29")
    assert redirect == Redirect("Orvick", "Orvik")
    assert len(senn.sentences) == 2
    assert outline(list(read_entries(path, openings=True))[2]) == [(None, "It flows.")]


class Page(Item):
    def __init__(self, title, markup):
        super().__init__()
        self.get_path, self.get_title = lambda: title.replace(" ", "_"), lambda: title
        self.get_mimetype, self.get_contentprovider = lambda: "text/html", lambda: StringProvider(markup)
        self.get_hints = lambda: {Hint.FRONT_ARTICLE: True}


@pytest.fixture
def zim(tmp_path):
    article = """<head><link rel="canonical" href="https://en.wikipedia.org/wiki/Orvik"></head>
    <div id="mw-content-text"><h1>Orvik</h1><div class="hatnote">For the song, see elsewhere.</div>
    <p>Orvik lies on the <a href="River_Senn#Mouth">Senn</a>.<sup class="mw-ref">[1]</sup></p>
    <details><summary><h2>See also</h2></summary><ul><li><a href="River_Senn">Rivers</a></li></ul></details>
    <details><summary><h2>History</h2></summary><p>It is <span style="display:none">001</span>old.</p></details>
    <!--htdig_noindex--><div>This article is issued from Wikipedia.</div><!--/htdig_noindex--></div>"""
    with Creator(tmp_path / "wiki.zim").config_nbworkers(1) as creator:
        creator.add_metadata("Date", "2026-06-01")
        creator.add_item(Page("Orvik", article))
        creator.add_item(Page("River Senn", "<p>It flows.</p>"))
        creator.add_item(Page("Old Orvik", """<meta http-equiv="refresh" content="0;URL='./Orvik#History'">"""))
        creator.add_redirection("Orvick", "Orvick", "Orvik", {})
    return tmp_path / "wiki.zim"


def test_zim_gives_articles_without_their_furniture(zim):
    section_redirect, redirect, orvik, _ = read_entries(zim)
    assert (section_redirect, redirect) == (Redirect("Old Orvik", "Orvik"), Redirect("Orvick", "Orvik"))
    assert (outline(orvik), orvik.url, orvik.date) == (WHOLE, "https://en.wikipedia.org/wiki/Orvik", "2026-06-01")
    assert (orvik.sentences[0].links, orvik.mentions) == (("River Senn",), (Mention("Senn", "River Senn"),))
    assert outline(list(read_entries(zim, openings=True))[2]) == WHOLE[:1]


def test_a_damaged_zim_is_refused(zim, read):
    whole = zim.read_bytes()
    for name, content in ("cut.zim", whole[:-40]), ("changed.zim", whole[:-1] + bytes([whole[-1] ^ 1])):
        with pytest.raises(SourceError, match="corrupt or cut short"):
            read(name, content)


def test_parquet_gives_wikipedias_pages_and_any_other_rows(tmp_path, read):
    text = "Orvik lies on the Senn.\n\nHistory\nIt is old.\n\nReferences\n\n Roe, 1990"
    rows = [
        {"url": "https://en.wikipedia.org/wiki/Orvik", "title": "Orvik", "text": text},
        {"url": "https://example.org/a", "title": "News", "text": "The ferry sails."},
    ]
    (tmp_path / "20231101.en").mkdir()
    parquet.write_table(pyarrow.Table.from_pylist(rows), path := tmp_path / "20231101.en" / "train-00000.parquet")
    orvik, news = read_entries(path)
    assert (outline(orvik), orvik.url, orvik.date) == (WHOLE, rows[0]["url"], "2023-11-01")
    assert isinstance(news, Document) and outline(news) == [(None, "The ferry sails.")]
    assert outline(next(read_entries(path, openings=True))) == WHOLE[:1]
    with pytest.raises(SourceError, match="not whole Parquet"):
        read("cut.parquet", path.read_bytes()[:-20])
    parquet.write_table(pyarrow.table({"Boat": ["Tern"], "Seats": [40]}), path)
    assert outline(next(read_documents(path))) == [(None, "Boat: Tern; Seats: 40.")]


@pytest.mark.parametrize(("extra", "module"), [("zim", "libzim.reader"), ("parquet", "pyarrow")])
def test_a_missing_extra_is_named(read, monkeypatch, extra, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(SourceError, match=f"needs the {extra} extra"):
        read(f"a.{extra}", b"any")
