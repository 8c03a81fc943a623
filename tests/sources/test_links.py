import json

import pytest


@pytest.fixture
def links(read):
    return lambda name, content: [sentence.links for sentence in read(name, content)[0].sentences]


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("../aldmoor-works.html#x", ("aldmoor-works",)),
        ("https://example.org/wiki/Barack_Obama?oldid=1", ("Barack_Obama",)),
        ("/wiki/Node.js", ("Node.js",)),
        ("St._Louis", ("St._Louis",)),
        ("/menus/caf%C3%A9%20noir/", ("café noir",)),
        *((nowhere, ()) for nowhere in ("#top", "mailto:a@example.org", "https://example.org/", "..", "http://[", "")),
    ],
)
def test_a_link_is_named_after_its_target(links, target, expected):
    assert links("a.html", f'<p>See <a href="{target}">this</a>.</p>') == [expected]


def test_a_link_belongs_to_its_own_sentence(links):
    text = "The ﬁrst   is [red](a.md). [It](b.md) folds, as [it](b.md) and [**K3**][c] do. It is new.\n\nSo is this."
    assert links("a.md", f"{text}\n\n[c]: c.md") == [("a",), ("b", "c"), (), ()]


def test_a_row_has_the_links_of_its_cells(links):
    assert links("a.md", "|Model|Plant|\n|-|-|\n|[K2](k2.md)|[York](york.md)|\n|K3|Hull|") == [("k2", "york"), ()]


def test_fever_links_are_plain_titles(links):
    lines = "0\tIt is a film .\tfilm\tGandhi_-LRB-film-RRB-\tis\tBeing#Use\tit\tBeing\tstray\n1\tIt won ."
    assert links("a.jsonl", json.dumps({"id": "A", "text": "", "lines": lines})) == [("Gandhi (film)", "Being"), ()]
