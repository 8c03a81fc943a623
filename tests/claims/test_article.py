import gzip
import io
import json
import sys
from types import SimpleNamespace

import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

from veridic.claims import article as articles
from veridic.claims.article import article_of, read_articles
from veridic.claims.segments import Role
from veridic.errors import SourceError

MARKDOWN = (
    "---\r\ntitle: The mill\r\ndate: 3 May 2024\r\n---\r\n\r\nThe **café** opened in [1902](http://x.test/in).\r\n"
)


def blocks(article):
    return [(segment.role, segment.text) for segment in article.segments]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_markdown_keeps_its_own_characters(save, encoding):
    (article,) = read_articles(save("mill.md", MARKDOWN.encode(encoding)))
    assert (article.text, article.title, article.date) == (MARKDOWN, "The mill", "2024-05-03")
    assert blocks(article) == [(Role.PARAGRAPH, "The café opened in 1902.")]
    assert MARKDOWN[slice(*article.segments[0].span(4, 8))] == "café"


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BytesIO(MARKDOWN.encode())))
    (article,) = read_articles("-")
    assert (article.text, article.source) == (MARKDOWN, "-")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The mill was built in 1902 by the\nAsh family.",
            [(Role.PARAGRAPH, "The mill was built in 1902 by the Ash family.")],
        ),
        ("    The mill is old.", [(Role.PARAGRAPH, "The mill is old.")]),
        ("    total = mill(3)", [(Role.CODE, "total = mill(3)")]),
        ("• Rye\n• Oats", [(Role.ITEM, "Rye"), (Role.ITEM, "Oats")]),
        ("It costs ~~£4~~ £5 [1].", [(Role.PARAGRAPH, "It costs £5.")]),
        ("2*3 &lt; 7, and <b>so</b> \\*on", [(Role.PARAGRAPH, "2*3 < 7, and so *on")]),
        ("The mill is old.\n---", [(Role.PARAGRAPH, "The mill is old.")]),
        ("|Mill|Built|\n|-|-|\n|Ash|1902|", [(Role.HEADER, "Mill Built"), (Role.ROW, "Mill: Ash; Built: 1902")]),
    ],
)
def test_blocks_of_text(text, expected):
    assert blocks(article_of(text)) == expected


def test_a_page_is_laid_out(save):
    page = "<h1>Mill</h1><p>It is old. It is red.</p><h2>Flours</h2><ul><li><p>Rye<li>Oat</ul><pre>grind(rye)</pre>"
    (article,) = read_articles(save("mill.html", page))
    assert article.text == "Mill\n\nIt is old. It is red.\n\nFlours\n\n• Rye\n• Oat\n\ngrind(rye)"
    assert [role.name for role, _ in blocks(article)] == ["HEADING", "PARAGRAPH", "HEADING", "ITEM", "ITEM", "CODE"]
    assert all(article.text[slice(*segment.span())] == segment.text for segment in article.segments)


def test_word_lists(tmp_path):
    file = docx.Document()
    file.add_paragraph("The mill sells:")
    file.add_paragraph("Rye", style="List Bullet")
    file.save(tmp_path / "mill.docx")
    assert next(read_articles(tmp_path / "mill.docx")).text == "The mill sells:\n\n• Rye"


def test_many_documents_give_many_articles(save):
    rows = "\n".join(json.dumps({"id": n, "text": f"Mill {n} is old.", "date": "2020-01-02"}) for n in (1, 2))
    found = [(a.id, a.text, a.date) for a in read_articles(save("mills.jsonl.gz", gzip.compress(rows.encode())))]
    assert found == [("1", "Mill 1 is old.", "2020-01-02"), ("2", "Mill 2 is old.", "2020-01-02")]


def test_the_size_limit(save, tmp_path, monkeypatch):
    monkeypatch.setattr(articles, "MAX_LENGTH", 40)
    text = "The mill is old. " * 3
    canvas = Canvas(str(tmp_path / "long.pdf"))
    canvas.drawString(50, 500, text)
    canvas.save()
    for file in (save("long.txt", text), save("long.html", text), tmp_path / "long.pdf"):
        with pytest.raises(SourceError, match=rf"{file.name} is over the size limit \(40 characters"):
            list(read_articles(file))
    with pytest.raises(SourceError, match="size limit"):
        article_of(text)
    assert article_of(text[:40]).text == text[:40]


@pytest.mark.parametrize(("name", "content", "cause"), [("a.txt", " \n", "no text"), ("a.xyz", "x", "unknown type")])
def test_what_cannot_be_read(save, name, content, cause):
    with pytest.raises(SourceError, match=cause):
        list(read_articles(save(name, content)))


def test_an_ambiguous_date_is_refused():
    with pytest.raises(SourceError, match="01/02/2024"):
        article_of("It rained.", date="01/02/2024")
