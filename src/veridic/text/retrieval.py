"""From a claim to the sentences worth showing to a model."""

from dataclasses import dataclass
from math import fsum

from veridic.library.index import Snapshot, terms
from veridic.linking.titles import link_titles
from veridic.records import Document, Sentence
from veridic.runtime.arrays import Floats

_TOPIC_SHARE = 0.5  # of the bonus for a title that the claim itself names


def heading(title: str, section: str | None) -> str:
    return f"{title} - {section}" if section else title


def titled(title: str, section: str | None, text: str) -> str:
    """A sentence as the models read it. The title gives "It weighs 18 kg" a subject."""
    return f"{heading(title, section)}: {text}" if title else text


@dataclass(slots=True, eq=False)
class Candidate:
    document: Document
    sentence: Sentence
    text: str  # as the models read it
    passage_score: float  # as a share of the best passage's
    overlap: float  # the share of the claim's words, by IDF, that the titled sentence has
    asserted: str  # the sentence, less what it only asks, plans or denies
    own_overlap: float = 0.0  # the same as `overlap`, without the title
    before: Sentence | None = None  # what its opening pronoun refers to
    via: "Candidate | None" = None  # the sentence whose name or link led here
    was_trimmed: bool = False  # whether `asserted` lacks any of the sentence
    rank: float | None = None  # the ranker's logit, once it has seen the sentence
    reading: Floats | None = None  # the reader's logits: relevance, then the three stances

    @property
    def promise(self) -> float:
        return self.passage_score + self.overlap


def retrieve(claim: str, library: Snapshot, passages: int, topic: str | None = None) -> list[Candidate]:
    """The sentences of the best passages, the most promising first, and each wording once."""
    weights = {term: library.idf(term) for term in terms(claim)}
    total = sum(weights.values()) or 1.0
    titles = {key: _TOPIC_SHARE * weight for key, weight in link_titles(topic, library).items()} if topic else {}
    hits = library.search([*weights, *terms(topic or "")], titles | link_titles(claim, library), passages)
    candidates: dict[str, Candidate] = {}
    for hit in hits:
        document, score = hit.passage, hit.score / hits[0].score
        in_heading = weights.keys() & terms(heading(document.title, document.sentences[0].section))
        for sentence in document.sentences:
            text = titled(document.title, sentence.section, sentence.text)
            # Of several versions that say the same, the newest is the one to cite.
            if text not in candidates or (document.date or "") > (candidates[text].document.date or ""):
                own = weights.keys() & terms(sentence.text)
                overlap, own_overlap = (
                    fsum(map(weights.__getitem__, each)) / total for each in (own | in_heading, own)
                )
                candidates[text] = Candidate(document, sentence, text, score, overlap, sentence.text, own_overlap)
    return sorted(candidates.values(), key=lambda candidate: -candidate.promise)
