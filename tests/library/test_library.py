import json
import subprocess
import sys
import time
from datetime import date

import pytest
from filelock import FileLock
from hypothesis import given
from hypothesis import strategies as st

from veridic import Library
from veridic.errors import LibraryError
from veridic.library.folder import LOCK
from veridic.library.index import Index, Snapshot, terms
from veridic.library.passages import passages, windows
from veridic.library.searcher import Searcher
from veridic.records import Document, Sentence


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "library")


def found(library, query, **scope):
    hits = library.snapshot(**scope).search(terms(query), {}, 100)
    return sorted(sentence.text for hit in hits for sentence in hit.passage.sentences)


def articles(count, word):
    return "".join(
        json.dumps({"title": f"Item {n}", "text": f"The {word} is here. So is {n}."}) + "\n" for n in range(count)
    )


def test_citations_survive_storage(library, save):
    path = save("a.md", "---\ntitle: Mill\ndate: 2020-05-01\nurl: https://example.org/m\n---\n## Wheel\nIt is oak.")
    library.add(path)
    (hit,) = Library(library.folder).snapshot().search(terms("oak"), {}, 5)
    assert hit.passage == Document(
        str(path), "Mill", (Sentence("It is oak.", 0, "Wheel"),), None, "https://example.org/m", "2020-05-01"
    )


def test_adding_again_updates_and_never_doubles(library, save, monkeypatch):
    mill, barn = save("docs/mill.txt", "The mill is red."), save("docs/barn.txt", "The barn is red.")
    assert len(library.add(mill.parent, mill).added) == 2
    mill.write_text("The mill is blue.")
    monkeypatch.chdir(mill.parent)
    report = library.add(".")
    assert (report.added, report.updated, report.unchanged) == ([], [str(mill)], [str(barn)])
    assert found(library, "red blue") == ["The barn is red.", "The mill is blue."]


def test_a_moved_file_is_not_doubled_and_a_deleted_one_is_kept(library, save):
    mill, barn = save("docs/mill.txt", "The mill is red."), save("docs/barn.txt", "The barn is red.")
    library.add(mill.parent)
    moved = mill.rename(mill.with_name("old-mill.txt"))
    barn.unlink()
    report = library.add(mill.parent)
    assert (report.updated, report.missing) == ([str(moved)], [str(barn)])
    assert [file.path for file in library.info().files] == [str(barn), str(moved)]


def test_a_file_that_fails_half_way_leaves_its_old_version(library, save):
    path, good = save("items.jsonl", articles(3, "heron")), save("barn.txt", "The barn is red.")
    library.add(path)
    path.write_text(articles(3, "stork") + "{broken\n")
    report = library.add(path, good)
    assert "line 4" in report.failed[str(path)]
    assert report.added == [str(good)]
    assert (len(found(library, "heron")), found(library, "stork")) == (6, [])


def test_a_file_in_another_language_is_refused(library, save):
    path = save("fr.txt", "Le moulin est dans la vallée et il est très vieux. La roue est en bois de chêne.")
    assert "not in English" in library.add(path).failed[str(path)]


def test_a_library_inside_its_own_source_folder(tmp_path, save):
    save("mill.txt", "The mill is red.")
    library = Library(tmp_path / "library")
    library.add(tmp_path)
    assert not library.add(tmp_path).failed


def test_remove(library, save):
    mill, barn = save("a/mill.txt", "The mill is red."), save("ab/barn.txt", "The barn is red.")
    library.add(mill, barn)
    with pytest.raises(LibraryError, match="nothing was removed"):
        library.remove(barn, "absent.txt")
    assert library.remove(mill.parent) == [str(mill)]
    assert found(library, "red") == ["The barn is red."]
    library.remove(barn)
    with pytest.raises(LibraryError, match="is empty"):
        library.snapshot()


@pytest.mark.parametrize("delay", [0.0, 0.05, 0.2, 0.5])
def test_an_add_that_is_killed_is_all_or_nothing(library, save, delay):
    path = save("items.jsonl", articles(2, "heron"))
    library.add(path)
    path.write_text(articles(6000, "stork"))
    program = "import sys, veridic; library = veridic.Library(sys.argv[1]); print(flush=True); library.add(sys.argv[2])"
    with subprocess.Popen([sys.executable, "-c", program, library.folder, path], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        time.sleep(delay)
        process.kill()
    reopened = Library(library.folder)
    state = reopened.info().documents, reopened.snapshot().size, len(found(reopened, "heron"))
    assert state in [(2, 3, 4), (6000, 6001, 0)]
    reopened.add(path)
    assert reopened.snapshot().size == 6001


def test_a_second_writer_is_told_to_wait(library, save):
    path = save("mill.txt", "The mill is red.")
    library.add(path)
    with FileLock(library.folder / LOCK), pytest.raises(LibraryError, match="another process"):
        library.add(path)


def test_a_newer_format_is_refused_by_name(library, save):
    library.add(save("mill.txt", "The mill is red."))
    (library.folder / "veridic-library.json").write_text('{"format": 7}')
    with pytest.raises(LibraryError, match=r"format 7.*Upgrade"):
        Library(library.folder)


def test_a_folder_of_other_things_is_not_taken_over(save):
    with pytest.raises(LibraryError, match="not a Veridic library"):
        Library(save("docs/mill.txt", "The mill is red.").parent)


def test_a_missing_library_is_not_created_by_reading(library):
    with pytest.raises(LibraryError, match="veridic add"):
        library.snapshot()
    assert not library.folder.exists()


def test_narrowing_by_date_and_source(library, save):
    library.add(
        save("news/old.md", "---\ndate: 2020-01-05\n---\nThe mill is red."),
        save("news/new.md", "---\ndate: 2022-01-05\n---\nThe mill is blue."),
        save("notes.txt", "The mill is green."),
    )
    assert found(library, "mill", as_of=date(2020, 1, 5)) == ["The mill is green.", "The mill is red."]
    assert found(library, "mill", source="*.txt") == ["The mill is green."]
    assert found(library, "mill", source="news/*", as_of=date(2021, 1, 1)) == ["The mill is red."]
    with pytest.raises(LibraryError, match="No file"):
        library.snapshot(source="*.pdf")


def test_the_idf_cut_drops_common_terms_but_never_a_whole_query():
    texts = ["common"] * 6000 + ["alpha", "beta", "gamma"]
    snapshot = Index.of(Document("", "", (Sentence(text, 0),)) for text in texts)
    assert len(snapshot.search(["alpha", "beta", "gamma", "common"], {}, 10)) == 3
    assert len(snapshot.search(["common"], {}, 10)) == 10


def test_among_many_postings_the_commonest_terms_score_passages_but_find_none(monkeypatch):
    monkeypatch.setattr("veridic.library.snapshot._CHEAP_POSTINGS", 0)
    monkeypatch.setattr(Snapshot, "postings_a_hit", 1)
    texts = [f"alpha {'long ' * 40}", f"beta common {'long ' * 40}", "common", "common", *["other"] * 20]
    snapshot = Index.of(Document("", str(n), (Sentence(text, 0),)) for n, text in enumerate(texts))

    def best(searched, limit, **titles):
        return [int(hit.passage.title) for hit in searched.search(["alpha", "beta", "common"], titles, limit)]

    assert best(snapshot, 2) == [1, 0]
    assert best(snapshot, 2, **{"3": 0.1}) == [3, 1]
    assert best(snapshot, 3) == [2, 3, 1]  # too few were found, so all terms search
    assert best(snapshot.narrowed(None, date(2020, 1, 1)), 2) == [2, 3]


@given(st.lists(st.integers(1, 60), min_size=1, max_size=300))
def test_windows_keep_every_word_beside_its_neighbour(lengths):
    words = [f"{number}{'x' * length}" for number, length in enumerate(lengths)]
    parts = list(windows(" ".join(words)))
    assert max(map(len, parts)) <= 802
    assert all(any(" ".join(words[start : start + 2]) in part for part in parts) for start in range(len(words)))


@given(st.lists(st.tuples(st.integers(1, 700), st.sampled_from([None, "A", "B"]))))
def test_passages_keep_every_sentence_in_order(shapes):
    sentences = tuple(Sentence("x" * length, line, section) for line, (length, section) in enumerate(shapes))
    cut = list(passages(Document("", "", sentences)))
    assert sum(cut, ()) == sentences
    assert all(len({sentence.section for sentence in passage}) == 1 for passage in cut)


def test_opening_and_adding_read_no_more_of_a_library_with_more_files(tmp_path, save, monkeypatch):
    def records_read(files):
        Library(tmp_path / f"library-{files}").add(
            *(save(f"{files}/{n}.txt", f"It is buoy {n}.") for n in range(files))
        )
        read, real = [], Searcher.record
        with monkeypatch.context() as patch:
            patch.setattr(Searcher, "record", lambda *given: read.append(given) or real(*given))
            library = Library(tmp_path / f"library-{files}")
            assert library.snapshot() and not library.has_facts
            assert library.add(save(f"{files}/0.txt", "The mill is red."), save("new.txt", "It is new.")).updated
        return len(read)

    assert records_read(40) == records_read(2) > 0


def test_searching_loads_nothing_that_writes_reads_files_or_downloads(tmp_path, save):
    Library(tmp_path / "library").add(save("ferry.txt", "The ferry is red."))
    absent = "numpy", "filelock", "veridic.remote", "veridic.sources.streams", "veridic.library.transaction"
    program = f"""
import sys, veridic
sys.modules.update(dict.fromkeys({absent}))
assert veridic.Library(sys.argv[1]).snapshot().search(["red"], {{}}, 1)
"""
    assert subprocess.run([sys.executable, "-c", program, tmp_path / "library"]).returncode == 0


def test_a_narrowed_snapshot_is_kept_until_the_library_changes(save):
    library = Library.in_memory()
    library.add(save("ferry.txt", "The ferry is red."))
    assert library.snapshot("ferry") is library.snapshot("ferry")
    library.add(save("ferry-2.txt", "The boat is red."), save("bus.txt", "The bus is red."))
    assert [len(library.snapshot(source).search(["red"], {}, 5)) for source in ("ferry", None)] == [2, 3]
