"""A model's tokeniser, set to read the whole of a text and to add nothing to it."""

from pathlib import Path

from tokenizers import Tokenizer

from veridic.errors import ModelError
from veridic.runtime.checkpoint import TOKENISER


def read_tokeniser(folder: Path) -> Tokenizer:
    try:
        tokeniser = Tokenizer.from_file(str(folder / TOKENISER))
    except Exception as error:  # the library raises nothing narrower
        raise ModelError(f"The tokeniser in {folder} is damaged ({error}). Get the model again.") from error
    tokeniser.no_padding()
    tokeniser.no_truncation()
    tokeniser.encode_special_tokens = True  # "[SEP]" in a document is text
    return tokeniser
