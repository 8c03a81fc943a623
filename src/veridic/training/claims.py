"""Trains the claims model: check-worthiness, kinds of sentence and syntax, all in one pass."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple, dataclass
from pathlib import Path
from random import Random

import torch
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from veridic.claims.model import ARC_WIDTH, FORMAT, KINDS, LONGEST, WORTH, Labels, distances
from veridic.progress import Track, silently
from veridic.runtime.checkpoint import Checkpoint
from veridic.runtime.encoder import cased_window
from veridic.runtime.hub import locate
from veridic.training import sentences
from veridic.training.loop import DEVICE, fit
from veridic.training.mixing import mixed_batches
from veridic.training.network import Network
from veridic.training.sentences import Lesson
from veridic.training.workspace import kept_tasks, workspace

_NO_LABEL = -100
_KIND_REPEATS = 8  # the written sentences are few
_GAIN = 4.0  # on the tagger's outputs: it starts from nothing, and must learn faster than the layers below


@dataclass(frozen=True)
class Recipe:
    claimbuster: Path
    kinds: Path
    facts: Sequence[Path]
    prose: Sequence[Path]
    base: str | Path
    layers: int
    sentences: int
    epochs: float
    learning_rate: float
    seed: int
    lender: str | None


class SentenceNetwork(Network):
    def __init__(self, base: Checkpoint, labels: Labels, layers: int, seed: int) -> None:
        super().__init__(
            base, [*WORTH, *KINDS], seed=seed, longest=base.config["max_position_embeddings"], layers=layers
        )
        self.shortcut.remove()  # every token is read here
        self.model.classifier.reset_parameters()
        self.model.tagger = torch.nn.Linear(self.model.config.hidden_size, sum(labels.widths))
        self.model.tagger.weight.data /= _GAIN
        self.model.config.claims = {"format": FORMAT, "labels": asdict(labels)}
        self.tokeniser.no_padding()
        self._labels = labels

    def length(self, lesson: Lesson) -> int:
        return len(self.tokeniser.encode(" ".join(lesson.words)))

    def loss(self, batch: Sequence[Lesson]) -> torch.Tensor:
        windows, firsts = zip(*(cased_window(self.tokeniser, lesson.words) for lesson in batch), strict=True)
        spare = [0] * (-max(len(window.ids) for window in windows) % 4)  # fewer shapes, so their kernels stay cached
        ids = _padded([window.ids + spare for window in windows], 0)
        segments = _padded([(window.segments or []) + spare for window in windows], 0)
        encoded = self.model.bert(input_ids=ids, attention_mask=ids > 0, token_type_ids=segments)
        worth, kinds = self.model.classifier(encoded.pooler_output).float().split([len(WORTH), len(KINDS)], 1)
        worths = torch.tensor([_NO_LABEL if x.worth is None else x.worth for x in batch], device=DEVICE)
        chances = torch.tensor([lesson.kinds or [0.0] * len(KINDS) for lesson in batch], device=DEVICE)
        error = cross_entropy(worth, worths, reduction="sum") / len(batch) + cross_entropy(kinds, chances)
        rows = self.model.tagger(encoded.last_hidden_state).float() * _GAIN
        return error + self._syntax_loss(rows.take_along_dim(_padded(firsts, 0)[..., None], 1), batch)

    def _syntax_loss(self, rows: torch.Tensor, batch: Sequence[Lesson]) -> torch.Tensor:
        labels = self._labels
        numbered = [
            [(labels.tags.index(t), labels.entities.index(e), h, labels.relations.index(r)) for t, e, h, r in parse]
            for parse in (lesson.parse or () for lesson in batch)
        ]
        tag, entity, head, relation = _padded(numbered, _NO_LABEL).unbind(2)
        tags, entities, below, above, sought, offered, near = torch.split(rows, labels.widths, 2)
        columns = torch.from_numpy(distances(rows.shape[1])).to(DEVICE)
        arcs = sought @ offered.mT * ARC_WIDTH**-0.5 + near.take_along_dim(columns[None], 2)
        arcs = arcs.masked_fill((head == _NO_LABEL)[:, None], -1e4)
        relations = below + above.take_along_dim(head.clamp(min=0)[..., None], 1)
        pairs = (tags, tag), (entities, entity), (arcs, head), (relations, relation)
        return torch.stack([cross_entropy(given.flatten(0, 1), right.flatten()) for given, right in pairs]).sum()

    def export(self, folder: Path, lender: str | None = None) -> None:
        for parameter in self.model.tagger.parameters():
            parameter.data *= _GAIN
        super().export(folder, lender)


def _padded(rows: Sequence[Sequence[object]], filler: int) -> torch.Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=filler).to(DEVICE)


def train_claims(recipe: Recipe, folder: Path, track: Track = silently) -> None:
    """Run again with the same recipe and folder, an interrupted run goes on from its last saved step."""
    if recipe.lender:
        Checkpoint(folder.parent / recipe.lender)  # find out now, not after the run, that it is missing
    work = workspace(folder, recipe, [recipe.claimbuster, recipe.kinds, *recipe.facts, *recipe.prose])
    tasks = kept_tasks(work / "lessons.jsonl", lambda: (map(astuple, task) for task in _lessons(recipe, track)), Lesson)
    words = [word for task in tasks for lesson in task for word in lesson.parse or ()]
    labels = Labels(*(sorted({str(word[column]) for word in words}) for column in (0, 1, 3)))
    network = SentenceNetwork(locate(recipe.base), labels, recipe.layers, recipe.seed)
    batches = mixed_batches(tasks, 32, recipe.epochs, network.length, Random(recipe.seed))
    fit(network.model, batches, network.loss, recipe.learning_rate, work / "claims.safetensors", recipe.seed, track)
    network.export(folder, recipe.lender)
    shutil.rmtree(work.parent)


def _lessons(recipe: Recipe, track: Track) -> Iterator[Iterator[Lesson]]:
    random = Random(recipe.seed)
    debates, kinds = sentences.debate_lessons(recipe.claimbuster), sentences.kind_lessons(recipe.kinds)
    facts = sentences.prose_lessons(recipe.facts, recipe.sentences, True, random)
    prose = sentences.prose_lessons(recipe.prose, recipe.sentences // 2, False, random)
    written = kinds * _KIND_REPEATS + 2 * list(sentences.mixed_lessons(kinds, facts, random))
    for task in (debates, facts + prose, written):
        yield sentences.parsed([lesson for lesson in task if 0 < len(lesson.words) <= LONGEST], random, track)
