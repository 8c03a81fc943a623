import json

import pytest


def json_lines(*rows) -> str:
    return "".join(json.dumps(row) + "\n" for row in rows)


def test_an_article_keeps_its_sections_and_citation(read):
    text = "It folds.\n\n== Battery ==\nIt holds 360 Wh."
    row = {"id": 7, "Title": "K2", "url": "https://example.org", "date": "14 March 2023", "text": text}
    first, second = read("news.jsonl", json_lines(row, {"body": "It is red.\ud83d"}))
    assert (first.id, first.title, first.url, first.date) == ("7", "K2", "https://example.org", "2023-03-14")
    assert [(s.section, s.text) for s in first.sentences] == [(None, "It folds."), ("Battery", "It holds 360 Wh.")]
    assert (second.title, second.sentences[0].text) == ("news", "It is red.")


@pytest.mark.parametrize(
    ("stated", "date"),
    [
        ("2023/3/4", "2023-03-04"),
        ("March 4, 2023", "2023-03-04"),
        ("14.03.2023", "2023-03-14"),
        ("3/14/2023", "2023-03-14"),
        ("March 2023", "2023-03"),
        (2023, "2023"),
        ("03/04/2023", None),
        ("2023-02-30", None),
        ("yesterday", None),
    ],
)
def test_dates_are_never_guessed(read, stated, date):
    assert read("a.jsonl", json_lines({"text": "It folds.", "date": stated}))[0].date == date


def test_fever_pages_keep_their_line_numbers(read):
    rows = {"id": "", "text": "", "lines": ""}, {"id": "K2_-LRB-bike-RRB-", "text": "", "lines": "3\tIt folds .\tlink"}
    [page] = read("wiki.jsonl", json_lines(*rows))
    assert (page.title, page.sentences[0].line, page.sentences[0].text) == ("K2 (bike)", 3, "It folds.")


def test_records_without_text_are_table_rows(sentences):
    row = {"name": "K2", "size": {"kg": 18.5}, "colours": ["red", "blue"], "note": None}
    assert sentences("a.jsonl", json_lines(row)) == ["name: K2; size kg: 18.5; colours: red, blue."]


def test_a_json_array_is_read_as_rows(read):
    article, table = read("a.json", json.dumps([{"title": "K2", "text": "It folds."}, {"model": "K3"}], indent=2))
    assert (article.title, table.sentences[0].text) == ("K2", "model: K3.")


def test_a_table_is_one_document_with_its_notes(sentences):
    table = "Price list,,\n\nModel,Body,Price\nK2,steel,5\nK3,,6\n"
    assert sentences("a.csv", table) == ["Price list", "Model: K2; Body: steel; Price: 5.", "Model: K3; Price: 6."]


def test_a_table_of_articles_is_one_document_a_row(read):
    documents = read("a.csv", 'Title,Author,Content\nK2,Ann,"It folds.\nIt is red."\nK3,Bob,It is big.\n')
    assert [(document.title, len(document.sentences)) for document in documents] == [("K2", 2), ("K3", 1)]
