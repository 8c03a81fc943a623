"""From labelled files to a model's folder."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from veridic.batching import stream_batches
from veridic.progress import Track, silently
from veridic.runtime.arrays import Floats
from veridic.runtime.checkpoint import Checkpoint
from veridic.runtime.hub import locate
from veridic.screen.windows import WindowReader
from veridic.sources.files import find_files
from veridic.sources.news import usable_news
from veridic.training import reader
from veridic.training.loop import fit
from veridic.training.mixing import mixed_batches
from veridic.training.screen.corpus import Corpus, Example, build_corpus, sample
from veridic.training.screen.linear import fit_style
from veridic.training.screen.tasks import Lesson, StyleNetwork, lessons
from veridic.training.workspace import workspace

_BATCH = 16


@dataclass(frozen=True)
class Recipe(reader.Recipe):
    column: str | None = None
    layers: int = 2
    most: int = 30_000
    epochs: float = 2.0
    learning_rate: float = 4e-4


def train_screen(
    recipe: Recipe, folder: Path, warn: Callable[[str], None], track: Track = silently, lender: str | None = None
) -> dict[str, object]:
    """Run again with the same recipe and folder, an interrupted run goes on from its last saved step."""
    work, random = workspace(folder, recipe, recipe.files), Random(recipe.seed)
    corpus = read_corpus(recipe, random, warn, track)
    network = StyleNetwork(locate(recipe.base), corpus.types, layers=recipe.layers, seed=recipe.seed)
    batches = mix(lessons(corpus, recipe.epochs, random), random)
    fit(network.model, batches, network.loss, recipe.learning_rate, work / "encoder.safetensors", recipe.seed, track)
    network.export(folder, lender)
    fit_style(corpus, encode(folder, corpus.held_out, track)).save(folder)
    shutil.rmtree(work.parent)
    return {
        "articles": len(corpus.training) + len(corpus.held_out),
        "held out": len(corpus.held_out),
        "sites": len(corpus.sites),
        "types": ", ".join(corpus.types) or "none",
    }


def read_corpus(recipe: Recipe, random: Random, warn: Callable[[str], None], track: Track = silently) -> Corpus:
    rows = (row for file in find_files(recipe.files) for row in usable_news(file, recipe.column, warn))
    return build_corpus(sample(track(rows, "Reading articles"), recipe.most, random), random, warn)


def mix(tasks: Sequence[Sequence[Lesson]], random: Random) -> list[list[Lesson]]:
    return mixed_batches(tasks, _BATCH, 1, lambda lesson: len(lesson.text), random)


def encode(folder: Path, examples: Sequence[Example], track: Track = silently) -> Floats:
    """The logits of the encoder as it was written, in int8."""
    encoder = WindowReader(Checkpoint(folder))
    impressions = stream_batches(encoder, (example.reading for example in track(examples, "Calibrating")))
    return np.array([impression.logits for impression in impressions])
