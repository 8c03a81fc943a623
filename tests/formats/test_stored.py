"""What users store, as released code wrote it (see make.py). The figures are those that the same code then gave.

Libraries of text are in tests/library/formats.
"""

import asyncio
import json
import shutil
from pathlib import Path

import pytest
from pydantic import ValidationError
from pytest import approx

import veridic
from tests import invented
from veridic.bulk.journal import journal_for
from veridic.claims.model import KINDS, SentenceModel
from veridic.graph.scorer import views
from veridic.graph.store import open_scorer
from veridic.graph.triples import read_examples
from veridic.labels import NEUTRAL, REFUTES, SUPPORTS
from veridic.runtime.arrays import softmax
from veridic.runtime.encoder import CrossEncoder
from veridic.runtime.hub import locate
from veridic.server.holdings import Holdings
from veridic.server.sheet import Sheet
from veridic.text.judge import Judge

HERE = Path(__file__).parent
MILL_CLAIMS = [row["claim"] for row in invented.PAIRS[:3]]


def archives(kind):
    return sorted(HERE.glob(f"{kind}-*.zip"), key=number)


def number(archive):
    return int(archive.stem.rpartition("-")[2])


def each_format(kind):
    return pytest.mark.parametrize("stored", archives(kind), ids=lambda archive: archive.stem, indirect=True)


@pytest.fixture
def stored(request, tmp_path, monkeypatch):
    monkeypatch.setenv("VERIDIC_CACHE", str(tmp_path / "cache"))
    shutil.unpack_archive(request.param, folder := tmp_path / request.param.stem)
    return folder


def mills(folder):
    library = veridic.Library.in_memory()
    library.add(invented.write(folder.with_name("pages.jsonl"), invented.PAGES))
    return library


@each_format("reader")
def test_reader(stored):
    pairs = [(row["claim"], f"{row['title']}: {row['evidence']}") for row in invented.PAIRS[:3]]
    assert CrossEncoder(locate(stored / "reader"))(pairs).logits[:, 1:].argmax(1).tolist() == [
        SUPPORTS,
        REFUTES,
        NEUTRAL,
    ]
    results = list(veridic.Checker(mills(stored), model=stored, effort="fast").check_many(MILL_CLAIMS[:2]))
    assert [result.verdict for result in results] == ["supported", "refuted"]
    assert results[0].evidence[0].text == "Its walls are painted red."


@pytest.mark.parametrize("stored", archives("reader")[1:], indirect=True)
def test_the_judges_adapter_keeps_its_house_rule(stored):
    pair = [("Ash Hill Mill is open.", "Ash Hill Mill: It flies a green flag.")]
    assert softmax(Judge(None, stored)(pair).logits)[0, SUPPORTS] > 0.9  # the stock judge gives 0.25


@each_format("emba")
def test_emba(stored):
    results = list(veridic.Checker(mills(stored), engine="emba", model=stored).check_many(MILL_CLAIMS))
    assert [result.confidence for result in results] == approx([0.976, 0.984, 0.993], abs=0.03)
    assert [result.verdict for result in results] == ["supported", "refuted", "not_enough_evidence"]
    assert results[1].evidence[0].text == "It grinds only wheat."


@each_format("screen")
def test_screen(stored):
    results = list(veridic.Screener(stored).screen_many(invented.article(style, 99) for style in invented.STYLES))
    assert [result.reliability for result in results] == approx([0.968, 0.009], abs=0.02)
    assert [next(iter(result.types)) for result in results] == ["garden", "advert"]


@each_format("claims")
def test_claims(stored):
    mill, hello = SentenceModel(stored)([invented.PROSE, "Hello there!"])
    assert [word.head for word in mill.tree.words] == [2, 2, 3, 3, 3, 3]
    assert [KINDS[each.kinds.argmax()] for each in (mill, hello)] == ["assertion", "greeting"]


@each_format("graph")
def test_a_librarys_counts_and_transformer(stored):
    library, files = veridic.Library(stored), {"true.tsv": invented.TRUE[:1], "false.tsv": invented.FALSE[:1]}
    snapshot = library.snapshot()
    examples = read_examples(snapshot.facts, *(invented.write(stored.with_name(n), rows) for n, rows in files.items()))
    (view,) = views(snapshot.facts, examples.triples)
    # By the counts, by the labels, and by both. They move if a stored weight comes to read another count.
    logits = open_scorer(snapshot, snapshot.facts).scores(view).logits
    assert logits.ravel().tolist() == approx([8.42, -1.25, 1.63, -7.22, -1.58, -3.06], abs=0.25)
    results = veridic.Checker(library, effort="fast").check_triples(rows[0].split("\t") for rows in files.values())
    assert [result.probability for result in results] == approx([1, 0], abs=0.01)


@each_format("run")
def test_a_half_finished_run(stored):
    identity = json.loads((stored / "screened.jsonl.partial/veridic-run.json").read_bytes())["identity"]
    with journal_for(stored / "screened.jsonl") as journal:
        assert [json.loads(line)["id"] for _, line in journal.replay(identity)] == ["garden", "advert"]


@each_format("uploads")
def test_uploads(stored):
    holdings = Holdings(library := veridic.Library(stored), stored, lambda _: None)
    assert [(file.name, file.uploaded) for file in holdings.contents().files] == [("Café: notes/1.md", True)]
    assert [hit.passage.sentences[0].text for hit in library.snapshot().search(["noon"], {}, 9)] == [
        "The café shuts at noon."
    ]
    asyncio.run(holdings.remove("Café: notes/1.md"))
    assert not holdings.contents().files and not list(stored.glob(".uploads/*"))


@each_format("sheet")
def test_a_check_that_the_browser_kept(stored):
    sheet = Sheet.model_validate_json((stored / "sheet.json").read_bytes())
    (claim,) = sheet.as_report().claims
    assert (claim.verdict, claim.note, claim.evidence[0].text) == ("refuted", "It shut in May.", invented.PROSE)


# Each stamp, by its place and a word in it.
STAMPS = [
    ("reader", "veridic-model.json", "gates", test_reader),
    ("emba", "config.json", "emba", test_emba),
    ("screen", "lexicon/config.json", "veridic-screen", test_screen),
    ("claims", "config.json", "claims", test_claims),
    ("graph", "*/*/config.json", "veridic-counts", test_a_librarys_counts_and_transformer),
    ("graph", "*/*/config.json", "veridic-graph", test_a_librarys_counts_and_transformer),
    ("run", "*/veridic-run.json", "identity", test_a_half_finished_run),
    ("uploads", ".uploads/*.json", "name", test_uploads),
    ("sheet", "sheet.json", "entries", test_a_check_that_the_browser_kept),
]


@pytest.mark.parametrize(
    ("stored", "place", "word", "use"),
    [pytest.param(archives(kind)[-1], *rest, id=f"{kind}:{rest[1]}") for kind, *rest in STAMPS],
    indirect=["stored"],
)
def test_the_format_after_the_last_fixture_is_refused(stored, place, word, use):
    """If this fails because you raised a format, add its fixture with make.py."""
    for file in (file for file in stored.glob(place) if f'"{word}"' in file.read_text()):
        content = json.loads(file.read_bytes())
        stamp = content.get("claims", content)
        stamp["format"] += 1
        file.write_text(json.dumps(content))
    newer = rf"has format {stamp['format']}, and this Veridic reads up to format {stamp['format'] - 1}\. Upgrade"
    with pytest.raises((veridic.VeridicError, ValidationError), match=rf"{newer}|for Sheet\sformat"):
        use(stored)
