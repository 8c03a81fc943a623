"""Trains EMBA, fits its confidence, and writes it as a model folder."""

import json
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch

from veridic.emba import model
from veridic.emba.words import Lexicon, Titled
from veridic.errors import ModelError
from veridic.library.index import Snapshot
from veridic.progress import Track, silently
from veridic.runtime.arrays import Floats
from veridic.runtime.checkpoint import CONFIG, FILES, FORMAT, KIND, LENDER, TOKENISER, WEIGHTS
from veridic.runtime.hub import locate
from veridic.runtime.tensors import save_tensors
from veridic.training import reader
from veridic.training.emba.calibration import calibrate, read_dev
from veridic.training.emba.examples import Example, build_examples
from veridic.training.emba.network import Lesson, Network
from veridic.training.emba.vectors import Vectors, glove_vectors, model_vectors
from veridic.training.loop import fit
from veridic.training.mixing import mixed_batches
from veridic.training.workspace import kept_tasks, workspace

_BATCH = 32


@dataclass(frozen=True)
class Recipe(reader.Recipe):
    """`base` gives the word vectors, unless `glove` does."""

    glove: Path | None = None
    learning_rate: float = 1e-3


def train_emba(
    recipe: Recipe, dev: Path, library: Snapshot, folder: Path, track: Track = silently, *, borrow: bool = False
) -> None:
    """Run again with the same recipe and folder, an interrupted run goes on from its last saved step. With `borrow`,
    the word vectors are left in the base, which must be in a folder beside this one."""
    golds = read_dev(dev, library)
    lender = Path(recipe.base) if borrow else None
    if lender and (recipe.glove or lender.absolute().parent != folder.absolute().parent):
        raise ModelError(f"{folder} can borrow only from a model in a folder beside it. Name one with --vectors.")
    vectors = glove_vectors(recipe.glove) if recipe.glove else model_vectors(locate(recipe.base))
    sources = [*recipe.documents, recipe.glove] if recipe.glove else recipe.documents  # a changed file starts afresh
    work = workspace(folder, recipe, [*recipe.files, *sources])
    lexicon, tasks = lessons(cached_examples(recipe, work / "examples.jsonl", track), vectors)
    torch.manual_seed(recipe.seed)
    network = Network(vectors.table, lexicon)
    train(network, tasks, recipe, work / "network.safetensors", track)
    draft = work / "draft"
    export(network, vectors, draft, {})
    export(network, vectors, draft, calibrate(draft, golds, library, track), lender.name if lender else None)
    for name in FILES:
        (draft / name).replace(folder / name)
    shutil.rmtree(work.parent)


def train(network: Network, tasks: Sequence[Sequence[Lesson]], recipe: Recipe, state: Path, track: Track) -> None:
    batches = mixed_batches(tasks, _BATCH, recipe.epochs, lambda lesson: len(lesson.encoded.pages), Random(recipe.seed))
    fit(network, batches, network.loss, recipe.learning_rate, state, recipe.seed, track)
    network.constrain()


def lessons(tasks: Sequence[Sequence[Example]], vectors: Vectors) -> tuple[Lexicon, list[list[Lesson]]]:
    examples = [example for task in tasks for example in task]
    texts = [e.claim for e in examples] + [s.text for e in examples for s in (*e.evidence, *e.others)]
    lexicon = Lexicon(texts, vectors.tokeniser)
    return lexicon, [
        [Lesson(lexicon.encode(e.claim, [*e.evidence, *e.others]), e.label, len(e.evidence)) for e in task]
        for task in tasks
    ]


def cached_examples(recipe: Recipe, file: Path, track: Track) -> list[list[Example]]:
    def example(claim: str, label: int, *parts: list[list[str]]) -> Example:
        return Example(claim, label, *([Titled(*sentence) for sentence in part] for part in parts))

    return kept_tasks(file, lambda: build_examples(recipe.files, recipe.documents, recipe.seed, track), example)


def export(
    network: Network, vectors: Vectors, folder: Path, calibration: Mapping[str, Floats], lender: str | None = None
) -> None:
    folder.mkdir(exist_ok=True)
    tensors = {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}
    save_tensors({**tensors, **calibration, **({} if lender else {vectors.name: vectors.table})}, folder / WEIGHTS)
    count, width = vectors.table.shape
    config = {
        KIND: model.NAME,
        FORMAT: model.FORMAT,
        "vectors": vectors.name,
        "vocab_size": count,
        "vector_size": width,
    }
    (folder / CONFIG).write_text(json.dumps(config | ({LENDER: lender} if lender else {}), indent=2) + "\n")
    vectors.tokeniser.save(str(folder / TOKENISER), pretty=False)
