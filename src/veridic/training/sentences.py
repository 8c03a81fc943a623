"""Sentences for the claims model to learn from, each with whatever is known about it, and spaCy's parse."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

import spacy
from spacy.tokens import Doc

from veridic.claims.model import KINDS
from veridic.errors import ModelError, SourceError, needs_spacy_model
from veridic.evaluation.claims import read_claimbuster
from veridic.language.syntax import find_words
from veridic.progress import Track
from veridic.sources.files import find_files, read_documents
from veridic.sources.rows import read_records

TEACHER = "en_core_web_sm"
_ASSERTION = [1.0, 0.0, 0.0, 0.0, 0.0]
_PROSE = re.compile(r'["“]?[A-Z].{18,260}[.?!]["”]?')
_ASKED = 0.3  # of the statements that can be turned into questions
_DO = {"VBD": "Did", "VBZ": "Does", "VBP": "Do"}


@dataclass(frozen=True)
class Lesson:
    words: list[str]
    worth: int | None = None
    kinds: list[float] | None = None
    parse: list[tuple[str, str, int, str]] | None = None  # each word's tag, entity, head and relation


def _lesson(text: str, worth: int | None = None, kinds: list[float] | None = None) -> Lesson:
    return Lesson([word[0] for word in find_words(text)], worth, kinds)


def debate_lessons(path: Path) -> list[Lesson]:
    """ClaimBuster's "not factual" is given no kind: beside opinions, it holds rules, promises and vague assertions."""
    return [_lesson(text, worth, _ASSERTION if worth else None) for text, worth in read_claimbuster(path)]


def prose_lessons(sources: Iterable[Path], count: int, asserts: bool, random: Random) -> list[Lesson]:
    documents = (document for file in find_files(sources) for document in read_documents(file))
    texts = [each.text for document in documents for each in document.sentences if _PROSE.fullmatch(each.text)]
    chosen = random.sample(texts, min(count, len(texts)))
    return [_lesson(text, kinds=_ASSERTION if asserts and text[-1] == "." else None) for text in chosen]


def kind_lessons(path: Path) -> list[Lesson]:
    lessons = []
    for number, row in enumerate(read_records(path), 1):
        if not row.get("text") or row.get("kind") not in KINDS:
            raise SourceError(f"Row {number} of {path} needs a text and a kind, one of: {', '.join(KINDS)}.")
        lessons.append(_lesson(str(row["text"]), kinds=[float(kind == row["kind"]) for kind in KINDS]))
    return lessons


def mixed_lessons(others: Sequence[Lesson], facts: Sequence[Lesson], random: Random) -> Iterator[Lesson]:
    """A sentence that opens with a courtesy, an opinion or a refusal, and goes on to a fact, is an assertion."""
    short = [fact for fact in facts if len(fact.words) < 20]
    for other in others if short else ():
        if other.kinds != _ASSERTION:
            joint = random.choice(([",", "but"], [",", "and"], [";"], [":"], [",", "as"]))
            opening = other.words if other.words[-1].isalnum() else other.words[:-1]
            yield Lesson([*opening, *joint, *random.choice(short).words], kinds=_ASSERTION)


def parsed(lessons: Sequence[Lesson], random: Random, track: Track) -> Iterator[Lesson]:
    try:
        teacher = spacy.load(TEACHER)
    except OSError as error:
        raise ModelError(needs_spacy_model("Training", TEACHER)) from error
    docs = (Doc(teacher.vocab, x.words, sent_starts=[place == 0 for place in range(len(x.words))]) for x in lessons)
    for lesson, doc in zip(track(lessons, "Parsing"), teacher.pipe(docs, batch_size=64), strict=True):
        yield replace(lesson, parse=[(word.tag_, word.ent_type_, word.head.i, word.dep_) for word in doc])
        if lesson.worth is None and random.random() < _ASKED and (question := _as_question(doc)):
            yield question


def _as_question(doc: Any) -> Lesson | None:
    """Prose has few questions, and spaCy parses them badly. A statement turned round keeps its tree."""
    root = next(word for word in doc if word.head == word)
    lefts = [word.dep_ for word in root.lefts]
    if len(doc) > 22 or doc[-1].text != "." or lefts[:1] not in (["nsubj"], ["nsubjpass"]):
        return None
    words, parse = [word.text for word in doc], [(w.tag_, w.ent_type_, w.head.i, w.dep_) for w in doc]
    moved = next((word.i for word in root.lefts if word.dep_ in ("aux", "auxpass")), root.i)
    if moved == root.i and root.lemma_ != "be":
        if root.tag_ not in _DO:
            return None
        moved = len(words)
        words.append(_DO[root.tag_])
        parse.append((root.tag_, "", root.i, "aux"))
        words[root.i], parse[root.i] = root.lemma_, ("VB", "", root.i, root.dep_)
    words[0] = words[0] if doc[0].pos_ == "PROPN" else words[0].lower()
    words[moved], words[len(doc) - 1] = words[moved].capitalize(), "?"
    order = [moved, *(index for index in range(len(doc)) if index != moved)]
    turned = [(tag, entity, order.index(head), relation) for tag, entity, head, relation in (parse[i] for i in order)]
    return Lesson([words[index] for index in order], parse=turned)
