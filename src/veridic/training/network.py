"""One encoder under a relevance head and, for the reader, an entailment head."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch
import transformers
from safetensors.numpy import save_file
from tokenizers import Tokenizer
from torch.nn import functional

from veridic.errors import ModelError
from veridic.labels import FEVER_LABELS
from veridic.runtime.checkpoint import CONFIG, SCALES, TOKENISER, WEIGHTS, Checkpoint
from veridic.runtime.quantise import quantise_rows
from veridic.training.loop import DEVICE
from veridic.training.mining import Example

_LONGEST = 192  # tokens; the few longer examples would set their whole batch's cost
_UNKNOWN = -100  # PyTorch's mark for a target to ignore
_SMOOTHING = 0.02


def _first_token_only(module: torch.nn.Module, inputs: tuple[torch.Tensor, ...]) -> tuple[torch.Tensor, ...]:
    """The heads read nothing else, so the rest of the last layer would be wasted work."""
    return tuple(tensor[:, :1] for tensor in inputs)


class Network:
    def __init__(self, base: Checkpoint, *, judges: bool, seed: int) -> None:
        if base.config.get("model_type") != "bert":
            raise ModelError(f"{base.folder} cannot be trained here. Name a BERT or MiniLM cross-encoder.")
        torch.manual_seed(seed)
        labels = ["relevant", *(FEVER_LABELS if judges else ())]
        # Dropout is slow on a CPU, and a run sees each example only once or twice.
        changes = {"id2label": dict(enumerate(labels)), "hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
        settings = {key: value for key, value in base.config.items() if key not in ("label2id", "_name_or_path")}
        config = transformers.BertConfig.from_dict(settings | changes)
        self.model = cast(Any, transformers.BertForSequenceClassification(config))
        for name, tensor in self.model.state_dict().items():
            given = torch.from_numpy(base[name])
            tensor[: len(given)] = given[: len(tensor)]  # the base's relevance head is the first row of ours
        # Left as they are, words that training never sees still sit among those that it does.
        self.model.bert.embeddings.word_embeddings.requires_grad_(False)
        self.model.bert.encoder.layer[-1].attention.output.register_forward_pre_hook(_first_token_only)
        if DEVICE.type == "cpu":
            self.model.set_attn_implementation("eager")  # the fused kernel's backward pass is slower there
        self._base = base
        self._tokeniser = Tokenizer.from_file(str(base.folder / TOKENISER))
        self._tokeniser.enable_padding(pad_to_multiple_of=4)  # fewer shapes, so the kernels for them stay cached
        self._tokeniser.enable_truncation(_LONGEST)

    def length(self, example: Example) -> int:
        return len(self._tokeniser.encode(example.claim, example.passage))

    def loss(self, batch: Sequence[Example]) -> torch.Tensor:
        encodings = self._tokeniser.encode_batch_fast([(example.claim, example.passage) for example in batch])
        ids, mask, segments = (
            torch.from_numpy(np.array([getattr(encoding, field) for encoding in encodings])).to(DEVICE)
            for field in ("ids", "attention_mask", "type_ids")
        )
        logits = self.model(input_ids=ids, attention_mask=mask, token_type_ids=segments).logits.float()
        relevant = torch.tensor([float(bool(example.relevant)) for example in batch], device=DEVICE)
        known = torch.tensor([float(example.relevant is not None) for example in batch], device=DEVICE)
        total = functional.binary_cross_entropy_with_logits(logits[:, 0], relevant, known, reduction="sum")
        if logits.shape[1] > 1:
            stances = torch.tensor([_UNKNOWN if e.stance is None else e.stance for e in batch], device=DEVICE)
            entailment = functional.cross_entropy(logits[:, 1:], stances, reduction="sum", label_smoothing=_SMOOTHING)
            total = total / 2 + entailment
        return total / len(batch)

    def recall_base(self, share: float) -> None:
        """Move back towards the base's weights. A small network forgets the prose that it was not just trained on."""
        for name, tensor in self.model.state_dict().items():
            tensor.lerp_(torch.from_numpy(self._base[name])[: len(tensor)].to(tensor.device), share)

    def export(self, folder: Path) -> None:
        """Write the model with int8 matrices, as the runtime reads it without PyTorch."""
        folder.mkdir(parents=True, exist_ok=True)
        tensors = {name: tensor.cpu().numpy() for name, tensor in self.model.state_dict().items()}
        for name in [name for name, tensor in tensors.items() if tensor.ndim == 2 and len(tensor) > 4]:
            tensors[name], tensors[name + SCALES] = quantise_rows(tensors[name])
        save_file(tensors, folder / WEIGHTS)
        (folder / CONFIG).write_text(self.model.config.to_json_string(use_diff=False), encoding="utf-8")
        Tokenizer.from_file(str(self._base.folder / TOKENISER)).save(str(folder / TOKENISER), pretty=False)
