"""Fixed word vectors, from a file in GloVe's text format or from a pretrained model."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer, models, normalizers

from veridic.errors import ModelError, SourceError
from veridic.runtime.arrays import Floats
from veridic.runtime.checkpoint import Checkpoint
from veridic.runtime.tokeniser import read_tokeniser
from veridic.sources.streams import read_lines

_TABLE = "word_embeddings.weight"
_NUMBER = re.compile(r"-?\d+\.\d+(?:e[-+]?\d+)?")
_UNKNOWN = "[unknown word]"  # with a space, which no word has


class Vectors(NamedTuple):
    table: Floats
    tokeniser: Tokenizer  # from a word to its rows
    name: str = _TABLE  # of the tensor


def model_vectors(model: Checkpoint) -> Vectors:
    name = next((name for name in sorted(model.names) if name.endswith(_TABLE)), None)
    if name is None:
        raise ModelError(f"The model in {model.folder} has no word vectors. Name a BERT-like model, or use --glove.")
    return Vectors(model[name], read_tokeniser(model.folder), name)


def glove_vectors(path: Path) -> Vectors:
    """Words are matched without case or accents. Of two spellings the first is kept, which is the commoner."""
    normaliser = normalizers.BertNormalizer(handle_chinese_chars=False)
    rows: dict[str, Floats] = {}
    width = 0
    for number, line in enumerate(read_lines(path), 1):
        cells = line.strip(" \t").replace("\t", " ").split(" ")
        if not line.strip() or (not rows and len(cells) == 2 and all(map(str.isdecimal, cells))):  # word2vec's header
            continue
        width = width or len(cells) - 1
        try:
            vector = np.array(cells[-width:], np.float32)
            spare = len(cells) > width + 1 and _NUMBER.fullmatch(cells[-width - 1])
            if spare or not (2 <= width < len(cells) and np.isfinite(vector).all()):
                raise ValueError
        except ValueError as error:
            raise SourceError(
                f"Line {number} of {path} is not a word and {width if rows else 'its'} numbers. "
                "Name a file in GloVe's text format, such as glove.6B.100d.txt."
            ) from error
        rows.setdefault(normaliser.normalize_str(" ".join(cells[:-width])), vector)  # a few "words" have spaces
    if not rows:
        raise SourceError(f"{path} has no word vectors. Name a file in GloVe's text format.")
    rows[_UNKNOWN] = np.zeros(width, np.float32)
    tokeniser = Tokenizer(models.WordLevel({word: row for row, word in enumerate(rows)}, _UNKNOWN))
    tokeniser.normalizer = normaliser
    return Vectors(np.stack(list(rows.values())), tokeniser)
