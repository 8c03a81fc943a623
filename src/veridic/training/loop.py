"""The training loop: seeded, resumable, and on a GPU if there is one."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import load_file, save_file

from veridic.progress import Track

Batch = TypeVar("Batch")
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_WARM_UP = 0.04
_SAVE_SECONDS = 120


def fit(
    model: torch.nn.Module,
    batches: Sequence[Batch],
    loss: Callable[[Batch], torch.Tensor],
    learning_rate: float,
    state: Path,
    seed: int,
    track: Track,
) -> None:
    """Train on the batches in order, going on from `state` if an earlier run left it."""
    model.to(DEVICE).train()
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(parameters, learning_rate, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    first = _restore(model, optimiser, state) if state.exists() else 0
    saved = time.monotonic()
    for step in track(range(first, len(batches)), f"Training the {state.stem}"):
        torch.manual_seed(seed + step)  # by step, so that a resumed run ends where an unbroken one does
        done = (step + 0.5) / len(batches)
        optimiser.param_groups[0]["lr"] = learning_rate * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=_has_bfloat16()):
            error = loss(batches[step])
        error.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if time.monotonic() - saved >= _SAVE_SECONDS or step + 1 == len(batches):
            _save(model, optimiser, step + 1, state)
            saved = time.monotonic()


def _has_bfloat16() -> bool:
    """Emulated, it is several times slower than float32."""
    if DEVICE.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


def _save(model: torch.nn.Module, optimiser: torch.optim.Optimizer, step: int, state: Path) -> None:
    tensors = {f"model/{name}": tensor for name, tensor in model.state_dict().items()}
    for index, moments in optimiser.state_dict()["state"].items():
        tensors |= {f"{index}/{name}": tensor for name, tensor in moments.items()}
    draft = state.with_suffix(".partial")
    save_file({**tensors, "run/step": torch.tensor(step)}, draft)
    draft.replace(state)


def _restore(model: torch.nn.Module, optimiser: torch.optim.Optimizer, state: Path) -> int:
    groups: dict[str, dict[str, torch.Tensor]] = {}
    for key, tensor in load_file(state).items():
        group, name = key.split("/")
        groups.setdefault(group, {})[name] = tensor
    model.load_state_dict(groups.pop("model"))
    step = int(groups.pop("run")["step"])
    optimiser.load_state_dict({**optimiser.state_dict(), "state": {int(i): moments for i, moments in groups.items()}})
    return step
