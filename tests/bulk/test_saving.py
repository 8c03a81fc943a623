import json
import shutil
import subprocess
import sys
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import veridic
from veridic.bulk.checking import Checking
from veridic.bulk.rating import Rating
from veridic.bulk.run import save as save_results
from veridic.cli.check import EXAMPLE
from veridic.errors import SourceError, VeridicError
from veridic.records import Claim, Rejected
from veridic.reports.json_lines import json_line
from veridic.screen.model import SHIPPED
from veridic.sources.articles import Article
from veridic.sources.claims import read_claims

CLAIMS = [
    Claim("The crossing takes 50 minutes.", 1),
    Rejected(2, None, "Line 2 has no claim."),
    Claim("The crossing takes 20 minutes.", 3),
    Claim("The ferry carries up to 240 passengers.", 4),
]
FAST = {"effort": "fast"}


@pytest.fixture(scope="module")
def work(example):
    return Checking(example, [EXAMPLE], FAST)


@pytest.fixture(scope="module")
def whole(example):
    return "".join(f"{json_line(row)}\n" for row in veridic.Checker(example, effort="fast").check_many(CLAIMS))


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.jsonl"


def interrupt(work, rows, out):
    def cut():
        yield from rows
        raise SourceError("The input is cut short.")

    with pytest.raises(SourceError):
        save_results(work, cut(), out)
    return out.with_name(f"{out.name}.partial")


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_run_goes_on_after_its_last_row(work, whole, out, tmp_path):
    out.write_text("Earlier results.")
    interrupt(work, CLAIMS[:3], out)
    assert out.read_text() == "Earlier results."
    said, fresh = [], []
    counts = save_results(
        work, CLAIMS, out, announce=said.append, track=lambda rows, _: fresh.extend(rows) or list(fresh)
    )
    assert out.read_text() == whole
    assert (len(fresh), said) == (1, ["Going on from an earlier run, after row 3."])
    assert counts == {"supported": 2, "refuted": 1, "unchecked": 1}
    assert list(tmp_path.iterdir()) == [out]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(name=st.sampled_from(["rows.jsonl", "seals"]), share=st.floats(0, 0.999), zeroed=st.booleans())
def test_what_a_crash_tore_is_done_again(work, whole, out, name, share, zeroed):
    file = interrupt(work, CLAIMS[:3], out) / name
    data = file.read_bytes()
    place = int(len(data) * share)
    file.write_bytes(data[:place] + (b"\0" + data[place + 1 :] if zeroed else b""))
    save_results(work, CLAIMS, out)
    assert out.read_text() == whole


@pytest.mark.parametrize(
    ("rows", "row"),
    [
        ([*CLAIMS[:2], replace(CLAIMS[2], text="Dogs are welcome."), CLAIMS[3]], 3),
        ([replace(CLAIMS[0], id="1"), *CLAIMS[1:]], 1),
        (CLAIMS[1:], 1),
        (CLAIMS[:2], 3),
    ],
)
def test_a_changed_input_is_refused_and_nothing_is_lost(work, out, rows, row):
    before = contents(folder := interrupt(work, CLAIMS[:3], out))
    with pytest.raises(VeridicError, match=f"row {row} of the input has changed"):
        save_results(work, rows, out)
    assert contents(folder) == before and not out.exists()


@pytest.mark.parametrize(("setting", "name"), [({"source": "ferry"}, "--source"), ({"as_of": date.max}, "--as-of")])
def test_a_changed_setting_is_refused(work, example, out, setting, name):
    interrupt(work, CLAIMS[:1], out)
    with pytest.raises(VeridicError, match=f"changed since: {name}\\."):
        save_results(Checking(example, [EXAMPLE], FAST | setting), CLAIMS, out)


@pytest.mark.parametrize("stored", [True, False])
def test_a_library_is_known_again_until_it_changes(save, out, tmp_path, stored):
    def opened():
        library = veridic.Library(tmp_path / "library") if stored else veridic.Library.in_memory()
        library.add(tmp_path / "docs")
        return Checking(library, [tmp_path / "docs"], FAST)

    save("docs/ferry.txt", "The crossing takes 50 minutes.")
    interrupt(opened(), CLAIMS[:1], out)
    interrupt(opened(), CLAIMS[:2], out)
    save("docs/ferry.txt", "The crossing takes 20 minutes.")
    with pytest.raises(VeridicError, match=r"changed since: the library\."):
        save_results(opened(), CLAIMS, out)


def test_a_changed_model_is_refused(out, tmp_path):
    shutil.copytree(SHIPPED.parent, tmp_path / "weights")
    model = tmp_path / "weights" / SHIPPED.name
    interrupt(Rating(None), [Article("Short.")], out)
    interrupt(Rating(model), [Article("Short.")], out)  # a copy is the same model
    config = model / "lexicon" / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"fewest_words": 1}))
    with pytest.raises(VeridicError, match=r"changed since: the models\."):
        save_results(Rating(model), [Article("Short.")], out)


def test_a_change_to_the_library_during_a_run_is_not_seen(save, out, tmp_path):
    library = veridic.Library(tmp_path / "library")
    library.add(save("ferry.txt", "The crossing takes 50 minutes."))

    def rows():
        yield CLAIMS[0]
        library.add(save("ferry.txt", "The crossing takes 20 minutes."))
        yield CLAIMS[0]

    assert save_results(Checking(library, [], FAST), rows(), out) == {"supported": 2}


@pytest.mark.parametrize(("stamp", "cause"), [('{"format": 99}', "Upgrade Veridic"), ("{", "damaged")])
def test_a_run_that_cannot_be_vouched_for_is_left_alone(work, out, stamp, cause):
    folder = interrupt(work, CLAIMS[:1], out)
    (folder / "veridic-run.json").write_text(stamp)
    before = contents(folder)
    with pytest.raises(VeridicError, match=cause):
        save_results(work, CLAIMS, out)
    assert contents(folder) == before


def test_a_second_run_on_the_same_file_is_turned_away(work, whole, out):
    def rows():
        yield from CLAIMS
        with pytest.raises(VeridicError, match="Another run is writing"):
            save_results(work, CLAIMS, out)

    save_results(work, rows(), out)
    assert out.read_text() == whole


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("out.csv", "End its name with"),
        ("in.jsonl", "among what this run reads"),
        ("docs/out.jsonl", "among what this run reads"),
        ("nowhere/out.jsonl", "Cannot write"),
        ("folder.jsonl", "is a folder"),
        ("mine.jsonl", "in the way"),
    ],
)
def test_a_bad_place_for_results_is_refused(work, save, tmp_path, name, cause):
    inputs = save("in.jsonl", "{}"), save("docs/a.txt", "A.").parent
    save("folder.jsonl/a.txt", "A."), save("mine.jsonl.partial/notes.txt", "Mine.")
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(VeridicError, match=cause):
        save_results(work, CLAIMS, tmp_path / name, inputs=inputs)
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("last_id", [4, "four", 2**70])
def test_parquet_holds_what_json_lines_do(work, table_rows, out, last_id):
    rows = [*CLAIMS[:3], replace(CLAIMS[3], id=last_id)]
    interrupt(work, rows[:2], table := out.with_suffix(".parquet"))
    save_results(work, rows, table), save_results(work, rows, out)
    lines = out.read_text().replace(str(2**70), f'"{2**70}"').splitlines()
    found, expected = table_rows(table, lines)
    assert found == expected


def test_half_a_character_does_not_cost_the_table(work, out):
    from pyarrow.parquet import read_table

    save_results(work, [Rejected("a\ud83d", "Cut \U0001f600 \ud83d", "No.")], table := out.with_suffix(".parquet"))
    assert read_table(table, columns=["id", "claim"]).to_pylist() == [
        {"id": "a\ufffd", "claim": "Cut \U0001f600 \ufffd"}
    ]


def test_claims_are_read_from_parquet(save, save_rows):
    path = save_rows("a.parquet", [{"ID": 7, "Txt": "It folds."}, {"ID": None, "Txt": None}])
    assert list(read_claims(path, "txt")) == [
        Claim("It folds.", 7),
        Rejected(2, None, "Row 2 has no txt. Write one, or remove the row."),
    ]
    with pytest.raises(SourceError, match="Name one with --column Txt"):
        next(read_claims(path))
    with pytest.raises(SourceError, match="not whole Parquet"):
        next(read_claims(save("b.parquet", path.read_bytes()[:-20])))


def test_the_same_command_finishes_a_killed_run(command, claim_rows, save_rows, wait_for, tmp_path):
    text = save_rows("in.jsonl", claim_rows(30)).read_text()
    arguments = "check", "--claims", "-", "--example", "--effort", "fast"
    line = [sys.executable, "-c", "from veridic.cli.app import main; main()", *arguments, "--results", "out.jsonl"]
    seals = tmp_path / "out.jsonl.partial" / "seals"
    with subprocess.Popen(line, cwd=tmp_path, stdin=subprocess.PIPE) as run:
        run.stdin.write(text.encode())
        run.stdin.flush()  # and left open, so that the run cannot end
        wait_for(lambda: seals.exists() and seals.stat().st_size, run)
        run.kill()
    again = command(*arguments, "--results", "out.jsonl", "--fail-on", "refuted", input=text)
    assert again.returncode == 3 and "Going on from an earlier run" in again.stderr
    assert (tmp_path / "out.jsonl").read_text() == command(*arguments, "--json", input=text).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on a file's size")
def test_a_run_that_fills_the_disk_goes_on_once_there_is_room(work, command, claim_rows, save_rows, out):
    claims = save_rows("in.jsonl", claim_rows(12))
    expected = "".join(f"{json_line(row)}\n" for row in work(read_claims(claims)))
    arguments = "check", "--claims", claims, "--example", "--effort", "fast", "--results", out
    limit = len(expected) // 2
    full = command(*arguments, before=f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({limit},) * 2)")
    assert full.returncode == 2 and "the rows that are done are kept" in full.stderr and not out.exists()
    assert "Going on from an earlier run" in command(*arguments).stderr
    assert out.read_text() == expected
