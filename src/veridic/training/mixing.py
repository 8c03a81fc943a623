"""The thesis's rehearsal: each batch is of one task, and each task's batches are spread evenly through the run."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")
_POOL = 50  # batches sorted by length together: little padding, and still random


def spread(tasks: Sequence[Sequence[Item]]) -> list[Item]:
    placed = [((index + 0.5) / len(task), item) for task in tasks for index, item in enumerate(task)]
    return [item for _, item in sorted(placed, key=lambda pair: pair[0])]


def mixed_batches(
    tasks: Sequence[Sequence[Item]], size: int, epochs: float, length: Callable[[Item], int], random: Random
) -> list[list[Item]]:
    def batched(task: Sequence[Item]) -> list[list[Item]]:
        batches: list[list[Item]] = []
        remaining = max(1, round(len(task) * epochs)) if task else 0
        while remaining:
            epoch = random.sample(task, min(remaining, len(task)))
            remaining -= len(epoch)
            for start in range(0, len(epoch), size * _POOL):
                pool = sorted(epoch[start : start + size * _POOL], key=length)
                groups = [pool[first : first + size] for first in range(0, len(pool), size)]
                batches += random.sample(groups, len(groups))
        return batches

    return spread([batched(task) for task in tasks])
