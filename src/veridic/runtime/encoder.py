"""Runs a transformer on texts, or on pairs of them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from threading import Lock
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from veridic.errors import ModelError
from veridic.runtime.arrays import Floats
from veridic.runtime.cache import converted
from veridic.runtime.checkpoint import Checkpoint
from veridic.runtime.packing import Window, batched, packed
from veridic.runtime.session import GPUS, Session, cores
from veridic.runtime.tokeniser import read_tokeniser

# Tokens times width. A batch's activations should stay in the processor's cache, and a GPU wants more to do.
_BATCH_VALUES = 5_000_000 if GPUS else 110_000
_BY_TOKEN = "attention", "tokens"
_KEPT_WORDS = 20_000
_LOADING = Lock()


class Output(NamedTuple):
    logits: Floats
    features: Floats  # the last layer's first token


class Encoder:
    """A window's output never depends on the other windows that it is run with."""

    def __init__(self, checkpoint: Checkpoint, *, quantised: bool = not GPUS) -> None:
        self.checkpoint = checkpoint
        self._session = Session(converted(checkpoint, quantised))
        self.pieces = lru_cache(_KEPT_WORDS)(self._pieces)

    @property
    def seconds(self) -> float:
        return self._session.seconds

    def load(self) -> None:
        """Load now what would be loaded on first use."""
        self._session.load()
        with _LOADING:
            _ = self.tokeniser

    @cached_property
    def tokeniser(self) -> Tokenizer:
        return read_tokeniser(self.checkpoint.folder)

    @cached_property
    def _special(self) -> list[int]:
        return list(self.tokeniser.encode("").ids)

    def tokenised(self, text: str) -> list[int]:
        """No token spans a space, and most words have been met before, so this is several times as quick."""
        return list(chain.from_iterable(map(self.pieces, filter(None, text.split(" ")))))

    def _pieces(self, word: str) -> tuple[int, ...]:
        return tuple(self.tokeniser.encode(word, add_special_tokens=False).ids)

    def window(self, first: Sequence[int], second: Sequence[int] | None = None) -> Window:
        start, separator = self._special
        return Window([start, *first, separator, *(() if second is None else (*second, separator))], len(first) + 2)

    def run(self, windows: Sequence[Window], *outputs: str) -> list[list[Floats]]:
        """For each output a row a window: "logits", "features", or "attention", the last layer's from the first token
        to each token, averaged over its heads. A model that tags has "tokens" too, with a row for each."""
        if not windows:
            return [[] for _ in outputs]
        config = self.checkpoint.config
        share = -(-sum(len(window.ids) for window in windows) // cores())  # one claim's few windows use every core
        batches = batched(windows, min(_BATCH_VALUES // config["hidden_size"], share))
        inputs = (packed([windows[row] for row in batch], bool(config["type_vocab_size"])) for batch in batches)
        results = self._session(outputs, inputs)
        rows = [row for batch in batches for row in batch]
        ends, columns = np.cumsum([len(windows[row].ids) for row in rows]), []
        for name, parts in zip(outputs, zip(*results, strict=True), strict=True):
            values = np.concatenate(parts)
            by_row = dict(zip(rows, np.split(values, ends[:-1]) if name in _BY_TOKEN else values, strict=True))
            columns.append([by_row[row] for row in range(len(windows))])
        return columns


def _first_logit(logits: Floats) -> Floats:
    return logits[:, 0]


def cased_window(tokeniser: Tokenizer, words: Sequence[str]) -> tuple[Window, list[int]]:
    """Words as a window, and the first token of each. The vocabulary has no capitals, so the segments mark them."""
    encoding = tokeniser.encode(list(words), is_pretokenized=True)
    owners = encoding.word_ids
    firsts = {word: token for token, word in reversed(list(enumerate(owners)))}
    segments = [int(word is None or not words[word][0].isupper()) for word in owners]
    return Window(encoding.ids, len(owners), segments), [firsts.get(word, 0) for word in range(len(words))]


class WordEncoder(Encoder):
    def __call__(self, sentences: Sequence[Sequence[str]]) -> list[tuple[Floats, Floats | None]]:
        """Each sentence's logits, and a row of outputs for each of its words. A sentence that is too long for the
        model has only the logits of its beginning."""
        self.load()
        longest = self.checkpoint.config["max_position_embeddings"]
        cased = [cased_window(self.tokeniser, words) for words in sentences]
        windows = [Window(w.ids[:longest], w.boundary, (w.segments or [])[:longest]) for w, _ in cased]
        return [
            (logits, tokens[firsts] if len(window.ids) <= longest else None)
            for (window, firsts), logits, tokens in zip(cased, *self.run(windows, "logits", "tokens"), strict=True)
        ]


class CrossEncoder(Encoder):
    def __init__(self, checkpoint: Checkpoint, *, claim_first: bool = True, quantised: bool = not GPUS) -> None:
        super().__init__(checkpoint, quantised=quantised)
        self._claim_first = claim_first

    def knows(self, word: str) -> bool:
        """Whether a word is common enough to have a token of its own."""
        return self.tokeniser.token_to_id(word) is not None

    def fits(self, claim: str) -> bool:
        """Whether a claim leaves enough room for a passage."""
        room: int = self.checkpoint.config["max_position_embeddings"] * 2 // 3
        return len(claim.encode()) < room or len(self.tokeniser.encode(claim)) < room

    def __call__(self, pairs: Sequence[tuple[str, str]], salience: Callable[[Floats], Floats] = _first_logit) -> Output:
        """Score (claim, passage) pairs. A passage too long for the model is read in overlapping windows, and the
        one with the greatest `salience` speaks for it."""
        if pairs:
            self.load()
        ids = {text: self.tokenised(text) for text in {text for pair in pairs for text in pair}}
        windows = [
            (row, self.window(ids[claim], part) if self._claim_first else self.window(part, ids[claim]))
            for row, (claim, passage) in enumerate(pairs)
            for part in self._parts(ids[passage], len(ids[claim]))
        ]
        return self._best(windows, salience)

    def _best(self, windows: Sequence[tuple[int, Window]], salience: Callable[[Floats], Floats]) -> Output:
        """For each owner, the output of its most salient window."""
        if not windows:
            widths = len(self.checkpoint.config["id2label"]), self.checkpoint.config["hidden_size"]
            return Output(*(np.empty((0, width), np.float32) for width in widths))
        logits, features = map(np.array, self.run([window for _, window in windows], *Output._fields))
        owners = np.array([owner for owner, _ in windows])
        order = np.lexsort((-salience(logits), owners))
        best = order[np.searchsorted(owners[order], np.arange(owners[-1] + 1))]
        return Output(logits[best], features[best])

    def _parts(self, ids: list[int], taken: int) -> Iterator[list[int]]:
        """A text as overlapping parts that fit beside `taken` other tokens."""
        room = self.checkpoint.config["max_position_embeddings"] - 3 - taken
        if room < 4:
            raise ModelError(f"A claim of {taken} tokens is too long for the model. Shorten it.")
        overlap = room // 4
        return (ids[offset : offset + room] for offset in range(0, max(len(ids) - overlap, 1), room - overlap))
