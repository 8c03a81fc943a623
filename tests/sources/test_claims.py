import io
import os
from pathlib import Path

import pytest

from veridic.errors import SourceError
from veridic.records import Claim, Rejected
from veridic.sources.claims import read_claims


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "It folds.\n\nIt is red, too.\n"),
        ("a.jsonl", '{"claim": "It folds."}\n\n{"Claim": "It is red, too.", "id": null}'),
        ("a.csv", 'To check\n\nClaim\nIt folds.\n"It is red, too."\n'),
        ("a.csv", "note;claim\n;It folds.\n;\nx;It is red, too.\n"),
        ("a.json", '[\n  {"claim": "It folds."},\n  {"claim": "It is red, too."}\n]'),
        ("a.tsv", "claim\nIt folds.\nIt is red, too.\n"),
    ],
)
def test_rows_are_numbered_from_one(save, name, content):
    assert list(read_claims(save(name, content))) == [Claim("It folds.", 1), Claim("It is red, too.", 2)]


@pytest.mark.parametrize(
    ("row", "cause"), [("{", "not valid JSON"), ("{}", "no claim"), ('{"claim": 5}', "not text"), ("5", "object")]
)
def test_a_bad_json_row_is_rejected_in_its_place(save, row, cause):
    rejected, claim = read_claims(save("a.jsonl", row + '\n{"id": 0, "claim": "It folds."}'))
    assert (type(rejected), rejected.id, claim) == (Rejected, 1, Claim("It folds.", 0))
    assert cause in rejected.error


@pytest.mark.parametrize(
    ("row", "cause"),
    [("a,Big, red,x", "4 cells"), ("a,Big, red,", "4 cells"), ('a,"Big,', "quote"), ("a,,", "no claim")],
)
def test_a_bad_table_row_is_rejected_in_its_place(save, row, cause):
    rejected, claim = read_claims(save("a.csv", f"id,claim,note\n{row}\nb,It folds.,\n"))
    assert cause in rejected.error
    assert claim == Claim("It folds.", "b")


@pytest.mark.parametrize(
    ("name", "content"), [("a.csv", "id,txt\n1,It folds.\n"), ("a.jsonl", '{"id": "1", "txt": "It folds."}')]
)
def test_a_missing_column_is_named_with_the_remedy(save, name, content):
    path = save(name, content)
    with pytest.raises(SourceError) as error:
        next(read_claims(path))
    assert str(error.value) == f"{path} has no claim column (found: id, txt). Name one with --column txt."
    assert list(read_claims(path, "TXT")) == [Claim("It folds.", "1")]


@pytest.mark.parametrize(("content", "cause"), [("\n", "no claims"), ('[{"claim": "It', "not valid JSON")])
def test_a_file_without_rows_is_refused(save, content, cause):
    with pytest.raises(SourceError, match=cause):
        next(read_claims(save("a.jsonl", content)))


def test_a_document_is_not_taken_for_a_list(save):
    with pytest.raises(SourceError, match="--file"):
        next(read_claims(save("a.rtf", r"{\rtf1 It folds.}")))


@pytest.mark.parametrize("line", ["It folds.\n", '{"claim": "It folds."}\n'])
def test_standard_input_is_read_as_it_arrives(monkeypatch, line):
    reading, writing = os.pipe()
    with os.fdopen(reading) as standard_input, io.FileIO(writing, "w") as pipe:
        monkeypatch.setattr("sys.stdin", standard_input)
        claims = read_claims(Path("-"))
        for number, subject in enumerate(("It", "The café"), 1):
            pipe.write(line.replace("It", subject).encode())
            assert next(claims) == Claim(f"{subject} folds.", number)
