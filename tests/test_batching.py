from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veridic.batching import stream_batches


def doubled(batch):
    return [2 * item for item in batch]


@given(st.integers(0, 400))
def test_order_is_kept(length):
    assert list(stream_batches(doubled, range(length))) == doubled(range(length))


def test_an_endless_stream_is_read_only_a_little_ahead():
    source = count()
    assert list(islice(stream_batches(doubled, source), 1000))[-1] == 1998
    assert next(source) < 1200


def test_what_was_read_is_answered_before_a_failure_to_read():
    def source():
        yield from range(5)
        raise OSError("cut")

    answered = []
    with pytest.raises(OSError, match="cut"):
        for outcome in stream_batches(doubled, source()):
            answered.append(outcome)
    assert answered == [0, 2, 4, 6, 8]
