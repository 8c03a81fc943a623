import json

import pytest

from veridic.errors import SourceError
from veridic.evaluation.fever import Gold, Prediction, read_gold
from veridic.evaluation.scores import score
from veridic.labels import NEUTRAL, REFUTES, SUPPORTS
from veridic.records import Claim

A, B, C = ("A", 0), ("B", 1), ("C", 2)


def gold(label, *groups):
    return Gold(Claim("x"), label, tuple(map(frozenset, groups)))


def test_scores_worked_by_hand():
    rows = [
        (gold(SUPPORTS, [A, B], [C]), Prediction(1, SUPPORTS, (A, B), 0.95)),  # one whole group
        (gold(REFUTES, [A, B]), Prediction(2, REFUTES, (A, C), 0.95)),  # half a group counts for precision only
        (gold(SUPPORTS, [A]), Prediction(3, NEUTRAL, (), 0.55)),  # nothing cited has a precision of 1
        (gold(NEUTRAL), Prediction(4, REFUTES, (A,), 0.95, disputed=True)),
        (gold(NEUTRAL), Prediction(5, NEUTRAL, (A,), 0.55)),
    ]
    assert score(*zip(*rows, strict=True)) == pytest.approx(
        {
            "label_accuracy": 3 / 5,
            "fever_score": 2 / 5,
            "evidence_precision": 5 / 6,
            "evidence_recall": 1 / 3,
            "evidence_f1": 10 / 21,
            "wrong_verdicts": 1 / 5,
            "false_refutations": 1 / 4,
            "disputed": 1 / 5,
            "confident_share": 3 / 5,
            "confident_accuracy": 2 / 3,
            "calibration_error": 3 / 5 * (0.95 - 2 / 3) + 2 / 5 * 0.05,
        },
        abs=1e-4,
    )


def test_page_ids_match_in_either_unicode_form(save):
    row = {"id": 9, "claim": "x", "label": "SUPPORTS", "evidence": [[[1, 2, "Cafe\u0301", 3]]]}
    (read,) = read_gold(save("claims.jsonl", json.dumps(row)))
    assert read.groups == (frozenset({("Caf\u00e9", 3)}),)


def test_an_unknown_label_is_named_by_row(save):
    with pytest.raises(SourceError, match="Row 1"):
        list(read_gold(save("claims.jsonl", '{"claim": "x", "label": "maybe"}')))
