from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from veridic.errors import SourceError
from veridic.sources.articles import articles_to_screen
from veridic.sources.news import read_news, usable_news

RSS = """<?xml version="1.0"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><title>Harlowe</title>
<item><title>Mill &amp; weir</title><link>https://example.com/mill</link>
<pubDate>Tue, 05 Mar 2024 10:00:00 GMT</pubDate>
<description>In short.</description>
<content:encoded><![CDATA[<p>The mill <b>shut</b>.</p><script>x()</script><p>It may open.</p>]]></content:encoded>
</item>
<item><description>No title.</description></item>
</channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>tag:1</id><title type="html">A &lt;i>weir&lt;/i></title>
<updated>2024-03-05T10:00:00Z</updated><summary>It is 3 &lt; 4.</summary></entry></feed>"""


def read(*sources, column=None):
    return list(articles_to_screen(sources, column))


def test_rss_gives_the_fullest_text(save):
    first, second = read(save("feed.xml", RSS))
    assert (first.title, first.text, first.date) == ("Mill & weir", "The mill shut.\n\nIt may open.", "2024-03-05")
    assert (first.url, second.title, second.text) == ("https://example.com/mill", None, "No title.")


def test_atom(save):
    (entry,) = read(save("feed.atom", ATOM))
    assert (entry.id, entry.title, entry.text, entry.date) == ("tag:1", "A weir", "It is 3 < 4.", "2024-03-05")


def test_a_feed_by_its_address(save, tmp_path):
    save("feed", RSS)
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        first, _, missing = read(*(f"http://127.0.0.1:{server.server_port}/{name}" for name in ("feed", "none")))
        server.shutdown()
    assert first.title == "Mill & weir" and "404" in missing.problem


def test_a_feed_cannot_read_other_files(save):
    secret = save("secret.txt", "hidden words")
    entity = f'<!DOCTYPE rss [<!ENTITY x SYSTEM "{secret.as_uri()}">]>\n<rss '
    articles = read(save("a.rss", RSS.replace("<rss ", entity).replace("No title", "&x;")), save("b.rss", str(secret)))
    assert len(articles) == 3 and "hidden" not in repr(articles)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.rss", RSS[:-30], "cut short"),
        ("other.xml", "<a/>", "not an RSS or Atom feed"),
        ("rows.csv", "id,story\n1,The mill shut.\n", "--column story"),
        ("rows.jsonl", '{"text": 4}', "not a string"),
        ("empty.csv", "", "no articles"),
        ("photo.png", "x", "unknown type"),
    ],
)
def test_what_cannot_be_read_is_named_and_the_rest_goes_on(save, name, content, cause):
    *_, broken, last = read(save(name, content), save("last.txt", "The end."))
    assert cause in broken.problem and last.text == "The end."


def test_a_folder_of_files_and_tables(save, tmp_path):
    save("in/a-shocking-name.txt", "The mill shut.")
    save("in/b.csv", "Headline;Content;Domain\nWeir;It leaks.;example.com\nNone;;\n")
    file, row, empty = read(tmp_path / "in")
    assert file.title is None
    assert (row.id, row.title, row.text, row.site, empty.text) == (1, "Weir", "It leaks.", "example.com", "")


@pytest.mark.parametrize(
    ("name", "content", "labels"),
    [
        ("kaggle.csv", "id,title,author,text,label\n0,T,A,One.,1\n1,T,,Two.,0\n", [(False, None), (True, None)]),
        (
            "corpus.csv",
            ',id,domain,type,content\n0,9,a.com,satire,"One.\n\nMore."\n1,8,b.com,political,Two.\n2,7,c.com,unknown,3\n',
            [(False, "satire"), (None, "political"), (None, None)],
        ),
        (
            "liar.tsv",
            '1.json\tpants-fire\t"One.\tjobs\n2.json\thalf-true\tTwo.\tx\n',
            [(False, "pants-fire"), (None, "half-true")],
        ),
        ("own.jsonl", '{"text": "One.", "reliable": false, "type": "Advert"}', [(False, "advert")]),
        ("words.csv", "text,label\nOne.,REAL\nTwo.,FAKE\n", [(True, None), (False, None)]),
    ],
)
def test_labelled_formats(save, name, content, labels):
    rows = list(read_news(save(name, content)))
    assert [(row.reliable, row.type) for row in rows] == labels
    assert "One." in rows[0].article.text and "jobs" not in rows[0].article.text


def test_a_bare_number_is_not_guessed_at(save):
    with pytest.raises(SourceError, match="could mean"):
        list(read_news(save("own.csv", "text,label\nOne.,1\n")))


def test_rows_left_out_are_counted(save):
    warnings = []
    rows = list(usable_news(save("own.csv", "text,reliable\nOne.,yes\nTwo.,maybe\n,no\n"), None, warnings.append))
    assert len(rows) == 1 and "Left out 2" in warnings[0] and "line 3" in warnings[0]
