"""Trains the reader, its first-stage ranker and the judge's adapter, and writes them as a model folder."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from random import Random

from veridic.progress import Track, silently
from veridic.runtime.hub import locate
from veridic.text import model
from veridic.training.curriculum import build_tasks
from veridic.training.judge import train_adapter
from veridic.training.loop import fit
from veridic.training.mining import Example
from veridic.training.mixing import mixed_batches
from veridic.training.reading import ReadingNetwork
from veridic.training.workspace import kept_tasks, workspace

Tasks = list[list[Example]]


@dataclass(frozen=True)
class Recipe:
    files: Sequence[Path]
    documents: Sequence[Path] = ()
    base: str | Path = model.SHIPPED / model.READER
    ranker_base: str | Path = model.SHIPPED / model.RANKER
    judge: str | Path | None = None
    teach: int = 0
    adapt: int = 0
    epochs: float = 1.0
    learning_rate: float = 3e-5
    seed: int = 0


def train_reader(recipe: Recipe, folder: Path, track: Track = silently) -> None:
    """Run again with the same recipe and folder, an interrupted run goes on from its last saved step."""
    work = workspace(folder, recipe, [*recipe.files, *recipe.documents])
    reader = ReadingNetwork(locate(recipe.base), judges=True, seed=recipe.seed)
    ranker = ReadingNetwork(locate(recipe.ranker_base), judges=False, seed=recipe.seed)
    tasks = cached_examples(recipe, work / "examples.jsonl", track)
    train(reader, reader_tasks(tasks), recipe, work / f"{model.READER}.safetensors", track)
    reader.export(folder / model.READER)
    # A network a third as wide takes a larger step.
    nimble = replace(recipe, learning_rate=2 * recipe.learning_rate)
    ranking = [[example for example in task if example.relevant is not None] for task in tasks]
    train(ranker, ranking, nimble, work / f"{model.RANKER}.safetensors", track)
    ranker.recall_base(0.5)
    ranker.export(folder / model.RANKER)
    shipped, state = model.SHIPPED / model.ADAPTER, work / model.ADAPTER
    adapter = train_adapter(tasks, recipe.adapt, shipped, state, recipe.seed, track) if recipe.adapt else None
    (folder / model.ADAPTER).write_bytes(adapter or shipped.read_bytes())
    model.Decision.load(model.SHIPPED).save(folder)
    shutil.rmtree(work.parent)


def reader_tasks(tasks: Tasks) -> Tasks:
    """Leave out the ranker's spare negatives, wherever a task has negatives with a stance."""
    return [
        [e for e in task if e.relevant or e.stance is not None] if any(e.stance is not None for e in task) else task
        for task in tasks
    ]


def train(network: ReadingNetwork, tasks: Tasks, recipe: Recipe, state: Path, track: Track) -> None:
    batches = mixed_batches(tasks, 32, recipe.epochs, network.length, Random(recipe.seed))
    fit(network.model, batches, network.loss, recipe.learning_rate, state, recipe.seed, track)


def cached_examples(recipe: Recipe, file: Path, track: Track) -> Tasks:
    def build() -> Iterator[Iterator[tuple[object, ...]]]:
        tasks = build_tasks(recipe.files, recipe.documents, recipe.teach, recipe.judge, recipe.seed, track)
        return (map(astuple, task) for task in tasks)

    return kept_tasks(file, build, Example)
