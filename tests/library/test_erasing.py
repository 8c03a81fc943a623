import json
from datetime import date

import pytest

from veridic import Library
from veridic.library import erasing
from veridic.library.index import terms

SECRET = "The ferry code is Zq7xKw93."
WIKI = (
    "<mediawiki><page><title>Ferry</title><ns>0</ns>"
    "<revision><text>A ferry is a [[boat]] that carries people.</text></revision></page></mediawiki>"
)


def is_on_disk(library):
    return any(b"q7xkw93" in file.read_bytes().lower() for file in library.folder.rglob("*.*"))


def answers(library):
    def found(hits):
        return sorted((round(hit.score, 4), repr(hit.passage)) for hit in hits)

    whole, early = library.snapshot(), library.snapshot(as_of=date(2010, 1, 1))
    searches = (each.search(terms("ferry"), {"long": 2.0, "tern": 1.0}, 100) for each in (whole, early))
    return *map(found, searches), found(whole.search_reviews(terms("ferry"), 5)), whole.size


@pytest.fixture
def others(save):
    rows = ({"title": "Tern", "text": f"The ferry ran in {year}.", "date": f"{year}-01-02"} for year in (2001, 2020))
    return [
        save("rows.jsonl", "\n".join(map(json.dumps, rows))),
        save("long.md", "# Boats\n\nThe ferry " + "and the boat " * 200 + "sail.\n\n## Fares\n\nThe ferry is free."),
        save("review.json", json.dumps({"claimReviewed": "The ferry to Oslo is free of charge."})),
    ]


def test_removed_text_is_erased_and_the_rest_is_as_if_it_had_never_been_there(tmp_path, save, others):
    library, clean, said = Library(tmp_path / "library"), Library(tmp_path / "clean"), []
    library.add(secret := save("secret.txt", SECRET), *others)
    clean.add(*others)
    kept = [file for file in library.files() if file.path != str(secret)]
    assert is_on_disk(library)
    library.remove(secret, announce=said.append)
    assert (is_on_disk(library), said, library.files()) == (False, [], kept)
    assert answers(library) == answers(clean) and all(answers(clean))
    assert len(library.add(*others).unchanged) == len(others)


def test_an_earlier_version_is_erased_too(tmp_path, save, others):
    library = Library(tmp_path / "library")
    library.add(save("secret.txt", SECRET), *others)
    library.add(secret := save("secret.txt", "The ferry has no code."))
    library.remove(secret)
    assert not is_on_disk(library)


@pytest.mark.parametrize("is_wiki", [False, True])
def test_what_cannot_be_erased_is_said(tmp_path, save, others, monkeypatch, is_wiki):
    library, said = Library(tmp_path / "library"), []
    library.add(secret := save("secret.txt", SECRET), *([save("wiki.xml", WIKI)] if is_wiki else others))
    if not is_wiki:
        monkeypatch.setattr(erasing, "_MOST_ENTRIES", 3)
    library.remove(secret, announce=said.append)
    assert is_on_disk(library) and "still on disk" in said[0]
    assert not library.snapshot().search(terms("Zq7xKw93"), {}, 5)
