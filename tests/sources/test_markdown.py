import pytest

PAGE = """\
---
title: Kestrel K2
date: 2023-03-14
url: https://example.org/k2
---
# Kestrel K2

It is **light** and [folds](a.md)
in `ten` seconds.[^1] It costs ~~$2,000~~ $1,450. <!-- draft -->

## Versions

- [x] A bell
  - Made of brass

| Version | Price | Range |
|---|---|---|
| Standard | $2,900 | 70 km |

[^1]: Timed indoors.
"""


def test_markup_is_gone_and_structure_is_kept(read):
    [document] = read("k2.md", PAGE)
    assert (document.title, document.date, document.url) == ("Kestrel K2", "2023-03-14", "https://example.org/k2")
    assert [(sentence.section, sentence.text) for sentence in document.sentences] == [
        (None, "It is light and folds in ten seconds."),
        (None, "It costs $1,450."),
        ("Versions", "A bell"),
        ("Versions", "Made of brass"),
        ("Versions", "Version: Standard; Price: $2,900; Range: 70 km."),
        ("Versions", "Timed indoors."),
    ]


@pytest.mark.parametrize("opening", ["# No\n", "---\nTitle: No\n---\n", '+++\ntitle = "No"\n+++\n'])
def test_the_title_is_read_as_written(read, opening):
    assert read("a.md", opening + "It folds.")[0].title == "No"


def test_text_between_rules_is_not_taken_for_front_matter(sentences):
    assert sentences("a.md", "---\nIt folds.\n---\nIt is red.") == ["It folds.", "It is red."]


def test_code_and_tag_names_do_not_swallow_the_rest(sentences):
    text = "Set the <title> or <script> first.\n\n```\nrun it\n```\n\nIt is red."
    assert sentences("a.md", text)[-2:] == ["run it", "It is red."]
