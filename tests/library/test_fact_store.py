import json
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import veridic
from veridic.errors import LibraryError
from veridic.library import arrays
from veridic.library.fact_draft import FactDraft
from veridic.library.facts import Facts
from veridic.library.index import terms
from veridic.sources.statements import Fact

TEXT = "# Ferry\n\nThe ferry to Oslo leaves at noon. It carries forty cars."


def held(library, **narrowing):
    facts = library.snapshot(**narrowing).facts
    rows = zip(*(facts.arrays[name] for name in ("heads", "relations", "tails")), strict=True) if facts else ()
    return {(facts.label(head), facts.label(facts.relation_node(rel)), facts.label(tail)) for head, rel, tail in rows}


@pytest.fixture(params=["folder", "memory"])
def library(request, tmp_path):
    return veridic.Library(tmp_path / "library") if request.param == "folder" else veridic.Library.in_memory()


def test_facts_are_added_named_replaced_and_removed(library, save):
    first, second = save("a.tsv", "Q1\tP1\tQ2\n"), save("b.ttl", "<Bo> <livesIn> <Bergen> .")
    library.add(second, facts=first, names=save("names.tsv", "Q1\tAda\nQ2\tOslo\nP1\tborn in\nQ2\tChristiania\n"))
    assert held(library) == {("Ada", "born in", "Oslo"), ("Bo", "lives In", "Bergen")}
    facts = library.snapshot().facts
    assert facts.index.named("christiania") == facts.index.search(["oslo", "town"], 5) == facts.nodes(["Q2"]).tolist()
    assert held(library, source="b.ttl") == {("Bo", "lives In", "Bergen")}
    assert library.add(first).unchanged == [str(first)]
    assert library.add(save("a.tsv", "Q1\tP1\tQ3\n")).updated == [str(first)]
    library.remove(second)
    assert held(library) == {("Ada", "born in", "Q3")}
    assert b"Bergen" not in library.snapshot().facts.arrays["id_bytes"].tobytes()
    library.remove(first)
    with pytest.raises(LibraryError, match="is empty"):
        library.snapshot()


def test_a_broken_file_leaves_its_old_facts(library, save):
    library.add(facts=save("a.tsv", "Ada\tborn in\tOslo\n"))
    report = library.add(facts=[save("a.tsv", "Ada\tborn in\tRome\nAda\tdied in\n"), save("b.tsv", "Bo\tknows\tAda\n")])
    assert len(report.failed) == 1
    assert held(library) == {("Ada", "born in", "Oslo"), ("Bo", "knows", "Ada")}


def test_as_of_leaves_out_what_had_not_begun(library, save):
    library.add(facts=save("a.csv", "head,relation,tail,start\nOslo,mayor,Ada,2001\nOslo,mayor,Bo,2010-05\n"))
    assert held(library, as_of=date(2005, 1, 1)) == {("Oslo", "mayor", "Ada")}


def test_keep_takes_the_best_connected(library, save):
    table = save("a.csv", "a,r,b\nb,r,c\nc,r,a\nc,r,d\na,size,5\nd,size,6\n")
    library.add(facts=table, keep=3)
    assert held(library) == {("a", "r", "b"), ("b", "r", "c"), ("c", "r", "a"), ("a", "size", "5")}
    assert library.add(table, keep=4).updated
    assert len(held(library)) == 6


def test_facts_change_no_score_of_the_text(library, save):
    def scores():
        snapshot = library.snapshot()
        return snapshot.idf("oslo"), snapshot.search(terms("ferry to Oslo"), {}, 5)

    library.add(save("ferry.md", TEXT))
    before = scores()
    library.add(facts=save("a.tsv", "ferry\tsails to\tOslo\n"))
    assert scores() == before


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.ttl", "<a> <b> <c> ."), ("a.json", json.dumps({"claimReviewed": "The ferry to Oslo is free of charge."}))],
)
def test_the_format_rises_only_when_it_must(tmp_path, save, name, content):
    library = veridic.Library(tmp_path / "library")
    library.add(save("ferry.md", TEXT), save("broken.ttl", "<a> <b>"))
    assert library.info().format == 1
    library.add(save(name, content))
    assert library.info().format == 2


@pytest.mark.parametrize(("moment", "has_happened"), [("Shelf.record", False), ("Index.transaction", True)])
def test_text_and_facts_are_one_commit(tmp_path, save, command, moment, has_happened):
    library = veridic.Library(tmp_path / "library")
    library.add(facts=save("a.tsv", "Ada\tborn in\tOslo\n"))
    killer = {
        "Shelf.record": "real = Shelf.record\nShelf.record = lambda *a: (real(*a), len(a) > 2 and os._exit(9))",
        "Index.transaction": "real = Shelf.settle\nShelf.settle = lambda *a: os._exit(9) if len(a) > 2 else real(*a)",
    }[moment]
    line = "add", save("ferry.md", TEXT), save("b.ttl", "<Bo> <knows> <Ada> ."), "--library", library.folder
    assert command(*line, before=f"import os\nfrom veridic.library.shelf import Shelf\n{killer}").returncode == 9
    for _ in range(2):  # before and after the next change clears up
        assert (library.info().facts, library.info().documents) == ((2, 1) if has_happened else (1, 0))
        library.add()
    assert len(list((library.folder / "graph").glob("*/"))) == 1


def test_damaged_facts_are_named(tmp_path, save):
    veridic.Library(tmp_path / "library").add(facts=save("a.tsv", "Ada\tborn in\tOslo\n"))
    next((tmp_path / "library").rglob("targets.npy")).write_bytes(b"")
    with pytest.raises(LibraryError, match="damaged"):
        veridic.Library(tmp_path / "library").snapshot()


@given(st.lists(st.tuples(st.sampled_from("abcdef"), st.sampled_from("xyz"), st.sampled_from("abcdef")), min_size=1))
def test_the_adjacency_finds_exactly_the_facts(triples):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arrays, "BLOCK", 4)
        draft = FactDraft({})
        draft.add([Fact(*triple) for triple in triples], 0, None)
        facts = Facts("", draft.finish([0]), ["file"], index=True)
    nodes = np.arange(len(facts.arrays["is_value"]))
    heads, tails = np.repeat(nodes, len(nodes)), np.tile(nodes, len(nodes))
    found = []
    for row, edge in zip(*facts.adjacency.between(heads, tails), strict=True):
        step = facts.adjacency.steps[edge]
        first, count = facts.adjacency.group(heads[[row]], np.array([step]))
        assert first[0] <= edge < first[0] + count[0]
        triple = facts.id(heads[row]), facts.id(facts.relation_node(step // 2)), facts.id(tails[row])
        found.append(triple[::-1] if step % 2 else triple)
    assert sorted(found) == sorted(2 * list({triple for triple in triples if triple[0] != triple[2]}))


def test_a_change_to_text_leaves_the_catalogue_of_facts_alone(tmp_path, save):
    library = veridic.Library(tmp_path / "library")
    library.add(facts=save("a.tsv", "Ada\tborn in\tOslo\n"))
    (tmp_path / "link").hardlink_to(catalogue := library.folder / "graph/catalogue.json")
    library.add(save("ferry.md", TEXT))
    assert catalogue.samefile(tmp_path / "link")
