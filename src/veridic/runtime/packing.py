"""Windows of tokens, packed end to end into the inputs of `architectures.py`."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from veridic.runtime.session import Inputs

_LANES = 4  # a row's last few values are summed in another order than its whole vectors, unless it has no such few
_UNSEEN = np.float32(-1e4)
_SPREAD = 1.3  # attention pads every window to its batch's longest


class Window(NamedTuple):
    """What the model reads at once."""

    ids: list[int]  # with the special tokens
    boundary: int  # where the second text starts
    segments: list[int] | None = None  # each token's, where they say something else than which text it is in


def batched(windows: Sequence[Window], room: int) -> list[list[int]]:
    """The windows' numbers, longest first, in batches of up to `room` tokens. A longer window goes alone."""
    batches: list[list[int]] = []
    filled, longest = room, 0
    for length, row in sorted(((len(window.ids), row) for row, window in enumerate(windows)), reverse=True):
        if filled + length > room or length * _SPREAD < longest:
            batches.append([])
            filled, longest = 0, length
        batches[-1].append(row)
        filled += length
    return batches


def packed(batch: Sequence[Window], with_segments: bool) -> Inputs:
    lengths = np.array([len(window.ids) for window in batch])
    places = np.arange(-(-lengths.max() // _LANES) * _LANES)
    is_token = places < lengths[:, None]
    owners, positions = is_token.nonzero()
    inputs = {
        "ids": np.fromiter(chain.from_iterable(window.ids for window in batch), np.int64),
        "owners": owners,
        "positions": positions,
        "slots": (lengths.cumsum() - lengths)[:, None] + places * is_token,
        "mask": ~is_token * _UNSEEN,
    }
    if batch[0].segments:
        inputs["segments"] = np.fromiter(chain.from_iterable(window.segments or () for window in batch), np.int64)
    elif with_segments:
        inputs["segments"] = (positions >= np.array([window.boundary for window in batch])[owners]).astype(np.int64)
    return inputs
