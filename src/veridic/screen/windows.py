"""The encoder's half of the model: it reads an article in windows, and says which words it attended to."""

from collections.abc import Sequence
from itertools import chain, pairwise
from math import ceil
from typing import NamedTuple

import numpy as np

from veridic.runtime.arrays import Floats
from veridic.runtime.checkpoint import Checkpoint
from veridic.runtime.encoder import Encoder
from veridic.screen.words import Reading

WINDOW_TOKENS = 126
_MOST_WINDOWS = 24
_TITLE_SHARE = 0.2


class Impression(NamedTuple):
    logits: Floats
    attention: Floats  # for each word of the title and then of the body; 1 is an even share of its window's
    share_read: float


def spread_windows(length: int, most: int = _MOST_WINDOWS) -> list[tuple[int, int]]:
    """Windows of even size that cover the tokens. If there are too many, some from start to end stand for all."""
    count = ceil(length / WINDOW_TOKENS)
    windows = list(pairwise(length * edge // max(count, 1) for edge in range(count + 1)))
    return windows if count <= most else [windows[place] for place in np.linspace(0, count - 1, most).astype(int)]


class WindowReader:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.encoder = Encoder(checkpoint)
        self.encoder.load()

    def tokens(self, reading: Reading) -> tuple[list[int], list[int], list[tuple[int, int]]]:
        """The tokens of title and body, how many each word has, and the windows."""
        pieces = list(map(self.encoder.pieces, reading.title.texts + reading.body.texts))
        ids, sizes = list(chain.from_iterable(pieces)), list(map(len, pieces))
        title = sum(sizes[: len(reading.title.texts)])
        body = [(title + start, title + end) for start, end in spread_windows(len(ids) - title)]
        return ids, sizes, [(0, min(title, WINDOW_TOKENS)), *body]

    def __call__(self, readings: Sequence[Reading]) -> list[Impression]:
        plans = list(map(self.tokens, readings))
        windows = [self.encoder.window(ids[start:end]) for ids, _, spans in plans for start, end in spans]
        outputs = zip(*self.encoder.run(windows, "logits", "attention"), strict=True)
        return [_impression(sizes, spans, [next(outputs) for _ in spans]) for _, sizes, spans in plans]


def _impression(sizes: list[int], spans: list[tuple[int, int]], outputs: list[tuple[Floats, Floats]]) -> Impression:
    title, *body = (logits for logits, _ in outputs)
    share = _TITLE_SHARE if spans[0][1] else 0
    by_token = np.zeros(sum(sizes), np.float32)
    for (start, end), (_, attention) in zip(spans, outputs, strict=True):
        by_token[start:end] = attention[1:-1] * (end - start) / (attention[1:-1].sum() or 1)
    by_word = np.bincount(np.repeat(np.arange(len(sizes)), sizes), by_token, len(sizes)).astype(np.float32)
    read = sum(end - start for start, end in spans) / (len(by_token) or 1)
    return Impression(share * title + (1 - share) * np.mean(body or [title], axis=0), by_word, read)
