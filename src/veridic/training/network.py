"""A BERT encoder under one linear layer, whose columns are the heads: to train, and to export for the runtime."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch
import transformers
from tokenizers import Tokenizer

from veridic.errors import ModelError
from veridic.runtime.checkpoint import CONFIG, LENDER, TOKENISER, WEIGHTS, Checkpoint
from veridic.runtime.tensors import save_tensors
from veridic.runtime.tokeniser import read_tokeniser
from veridic.training.loop import DEVICE

Text = str | tuple[str, str]
_WORDS = "bert.embeddings.word_embeddings.weight"


def first_token_only(module: torch.nn.Module, inputs: tuple[torch.Tensor, ...]) -> tuple[torch.Tensor, ...]:
    """The heads read nothing else, so the rest of the last layer would be wasted work."""
    return tuple(tensor[:, :1] for tensor in inputs)


def padding_tokeniser(base: Checkpoint, longest: int) -> Tokenizer:
    tokeniser = read_tokeniser(base.folder)
    tokeniser.enable_padding(pad_to_multiple_of=4)  # fewer shapes, so the kernels for them stay cached
    tokeniser.enable_truncation(longest)
    return tokeniser


def encoded(tokeniser: Tokenizer, texts: Sequence[Text]) -> dict[str, torch.Tensor]:
    encodings = tokeniser.encode_batch_fast(list(texts))
    fields = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}
    return {
        name: torch.from_numpy(np.array([getattr(encoding, field) for encoding in encodings])).to(DEVICE)
        for name, field in fields.items()
    }


class Network:
    def __init__(
        self, base: Checkpoint, labels: Sequence[str], *, seed: int, longest: int, layers: int | None = None
    ) -> None:
        """`longest` is in tokens. `layers` keeps only the base's first few."""
        if base.config.get("model_type") != "bert":
            raise ModelError(f"{base.folder} cannot be trained here. Name a BERT or MiniLM cross-encoder.")
        torch.manual_seed(seed)
        # Dropout is slow on a CPU, and a run sees each example only once or twice.
        changes = {"id2label": dict(enumerate(labels)), "hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
        changes["num_hidden_layers"] = layers or base.config["num_hidden_layers"]
        dropped = "label2id", "_name_or_path", LENDER
        settings = {key: value for key, value in base.config.items() if key not in dropped}
        config = transformers.BertConfig.from_dict(settings | changes)
        self.model = cast(Any, transformers.BertForSequenceClassification(config))
        for name, tensor in self.model.state_dict().items():
            given = torch.from_numpy(base[name])
            tensor[: len(given)] = given[: len(tensor)]  # the base's heads are the first rows of ours
        # Left as they are, words that training never sees still sit among those that it does.
        self.model.bert.embeddings.word_embeddings.requires_grad_(False)
        self.shortcut = self.model.bert.encoder.layer[-1].attention.output.register_forward_pre_hook(first_token_only)
        if DEVICE.type == "cpu":
            self.model.set_attn_implementation("eager")  # the fused kernel's backward pass is slower there
        self._base = base
        self.tokeniser = padding_tokeniser(base, longest)

    def logits(self, texts: Sequence[Text]) -> torch.Tensor:
        logits: torch.Tensor = self.model(**encoded(self.tokeniser, texts)).logits
        return logits.float()

    def recall_base(self, share: float) -> None:
        """Move back towards the base's weights. A small network forgets the prose that it was not just trained on."""
        for name, tensor in self.model.state_dict().items():
            tensor.lerp_(torch.from_numpy(self._base[name])[: len(tensor)].to(tensor.device), share)

    def export(self, folder: Path, lender: str | None = None) -> None:
        """Write the model with int8 matrices, as the runtime reads it without PyTorch. `lender` names a model in a
        folder beside this one with the same word vectors, which are half of a model's size and are then left out."""
        folder.mkdir(parents=True, exist_ok=True)
        tensors = {name: tensor.cpu().numpy() for name, tensor in self.model.state_dict().items()}
        if lender:
            lent, own = Checkpoint(folder.parent / lender)[_WORDS], tensors.pop(_WORDS)
            if lent.shape != own.shape or not np.allclose(lent, own, atol=0.02):
                raise ModelError(f"{lender} has other word vectors than this model. Train from the same base.")
            setattr(self.model.config, LENDER, lender)
        save_tensors(tensors, folder / WEIGHTS)
        (folder / CONFIG).write_text(self.model.config.to_json_string(use_diff=False), encoding="utf-8")
        Tokenizer.from_file(str(self._base.folder / TOKENISER)).save(str(folder / TOKENISER), pretty=False)
