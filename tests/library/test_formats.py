"""A library of each format, as the code of its time wrote it. Never rebuild one: add the next.

1 has a mill and a barn, and once had a gate. 2 adds a wiki, a fact-check and a fact. 3 adds an unfinished file.
"""

import shutil
from pathlib import Path

import pytest

from veridic import Library
from veridic.library.folder import FORMAT
from veridic.library.index import terms
from veridic.records import Document, Sentence

MILL = Document(
    "/tmp/handbook/mill.md",
    "Harlow Mill",
    (Sentence("The wheel is made of oak.", 0, "Wheel"), Sentence("It is 4 m wide.", 1, "Wheel")),
    url="https://example.org/mill",
    date="2020-05-01",
)


@pytest.fixture(params=range(1, FORMAT + 1))
def library(request, tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("formats") / f"{request.param}.zip", tmp_path / "library")
    opened = Library(tmp_path / "library")
    assert opened.info().format == request.param
    return opened


def found(library, words):
    return [hit.passage for hit in library.snapshot().search(terms(words), {}, 9)]


def assert_whole(library):
    info, snapshot = library.info(), library.snapshot()
    assert library.verify() and found(library, "oak") == [MILL] and not found(library, "gate buoy")
    assert [file.documents for file in info.unfinished] == ([4] if info.format == 3 else [])
    if info.format > 1:
        assert [hit.passage.title for hit in snapshot.search([], {"old candle": 1}, 9)] == ["Orvik Light"]
        assert [hit.passage.review.rating for hit in snapshot.search_reviews(["ferri"], 9)] == ["False"]
        assert snapshot.facts and info.facts == 1


def test_it_opens_whole(library):
    assert_whole(library)
    assert library.info().documents == (2 if library.info().format == 1 else 4)


def test_it_takes_new_files_and_knows_its_old_ones(library, save):
    version, well, moved = (
        library.info().format,
        save("well.txt", "The well is dry."),
        save("b.txt", "The barn is red.\n"),
    )
    report = library.add(well, moved)
    assert (report.added, report.updated) == ([str(well)], [str(moved)])
    assert len(library.add(well, moved).unchanged) == 2
    assert sorted(passage.source for passage in found(library, "barn well")) == [str(moved), str(well)]
    assert_whole(Library(library.folder))
    assert library.info().format == version


def test_a_removal_stores_the_rest_again_whole(library):
    before = library.info()
    (barn,) = {passage.source for passage in found(library, "barn")}
    library.remove(barn)
    assert_whole(Library(library.folder))
    assert library.files() == [file for file in before.files if file.path != barn]
    assert (found(library, "barn"), library.info().format) == ([], before.format)
