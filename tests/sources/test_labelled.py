import json

import pytest

from veridic.errors import SourceError
from veridic.labels import NEUTRAL, REFUTES, SUPPORTS
from veridic.sources.labelled import Labelled, Quote, cited_lines, read_labelled


def lines(*rows):
    return "\n".join(map(json.dumps, rows))


def test_a_users_table(save):
    path = save("mine.csv", "Claim;Evidence;Title;Label\nIt is red.;It is blue.;Mill;Refuted\n")
    assert list(read_labelled(path, {})) == [Labelled("It is red.", REFUTES, (Quote("Mill", "It is blue."),))]


def test_snli_and_multinli_without_the_pairs_that_lack_consensus(save):
    pair = {"sentence1": "A mill turns.", "sentence2": "It moves."}
    path = save("snli.jsonl", lines(pair | {"gold_label": "-"}, pair | {"gold_label": "entailment"}))
    assert list(read_labelled(path, {})) == [Labelled("It moves.", SUPPORTS, (Quote("", "A mill turns."),))]


def test_ms_marco_triples(save):
    path = save("triples.tsv", 'what is a mill\tA "mill" grinds.\tA hill rises.\n')
    (row,) = read_labelled(path, {})
    assert row == Labelled("what is a mill", None, (Quote("", 'A "mill" grinds.'),), (Quote("", "A hill rises."),))


def test_fevers_own_format_needs_its_pages(save):
    cited = {"claim": "It is red.", "label": "SUPPORTS", "evidence": [[[1, 2, "Otley_Mill", 3]]]}
    unknown = {"claim": "It is old.", "label": "NOT ENOUGH INFO", "evidence": [[[1, None, None, None]]]}
    path = save("train.jsonl", lines(cited, unknown))
    assert list(cited_lines(path)) == [("Otley_Mill", 3)]
    assert list(read_labelled(path, {("Otley_Mill", 3): "A red mill."})) == [
        Labelled("It is red.", SUPPORTS, (Quote("Otley Mill", "A red mill."),)),
        Labelled("It is old.", NEUTRAL, ()),
    ]
    with pytest.raises(SourceError, match="--documents"):
        list(read_labelled(path, {}))


def test_a_numbered_label_is_ambiguous(save):
    with pytest.raises(SourceError, match="Row 1"):
        list(read_labelled(save("mine.jsonl", lines({"claim": "a", "evidence": "b", "label": 0})), {}))
