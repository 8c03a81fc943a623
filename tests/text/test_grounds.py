import numpy as np
import pytest

from veridic.labels import NEUTRAL, REFUTES, SUPPORTS
from veridic.text.grounds import Grounds, label

LEANING = {side: np.where(np.arange(3) == side, 0.8, 0.1).astype(np.float32) for side in (SUPPORTS, REFUTES, NEUTRAL)}


@pytest.mark.parametrize(
    ("likeliest", "heard", "expected"),
    [
        (SUPPORTS, [], SUPPORTS),
        (SUPPORTS, [NEUTRAL], NEUTRAL),
        (SUPPORTS, [NEUTRAL, SUPPORTS], SUPPORTS),
        (REFUTES, [NEUTRAL, REFUTES], REFUTES),
        (REFUTES, [SUPPORTS, REFUTES], NEUTRAL),
    ],
)
def test_the_reader_is_a_witness_only_until_the_judge_hears(likeliest, heard, expected):
    grounds = Grounds(absent=False, found=NEUTRAL, read=frozenset({likeliest}), silent=False)
    assert label(LEANING[likeliest], grounds, [np.log(LEANING[side]) for side in heard]) == expected
