"""Takes an article's sentences in order, and makes each a claim, several claims, or something skipped."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from veridic.claims.found import Assertion
from veridic.claims.lists import Leads, is_pair, item_claim, row_claims
from veridic.claims.model import Analysis
from veridic.claims.segments import Role
from veridic.claims.skipping import QUESTION, is_citation, skip_reason
from veridic.claims.units import Unit
from veridic.language.answers import answered, confirmed, inverted_part, is_polar
from veridic.language.clauses import Rewrites, as_sentence, wording
from veridic.language.deixis import anchored
from veridic.language.references import References
from veridic.language.scope import CONDITION
from veridic.language.splitting import split
from veridic.language.syntax import NOUNS, SURE, Tree
from veridic.language.words import WORD
from veridic.records import Skip, Skipped, Span

_LONGEST_HEADING = 10  # words
_FEW = 5  # words: a longer phrase that the model is unsure of is more likely a sentence
_ECHO = re.compile(r"(?:it|he|she|they|you|we|i|there|that)(?: |['\u2019])\w+(?: not|['\u2019]t)?[.!]?", re.I)
_FIRST_PERSON = re.compile(r"(?:[^,]+, )?I\b")
_FIRST_PERSON_JOINT = re.compile(r", (?:and|but|so|as) (?=I\b)")
_POINTING = re.compile(r"(?:it|that)(?: is| was|['\u2019]s) (?=\W?\d\S*(?: \S+)?$)", re.I)  # "It's 8080."
_BELIEF = re.compile(r"^I (?:think|believe) (?:that )?(?!in |of |about |so )(?=\w+ \w)")
_RESERVATION = re.compile(r"\b(?:but|only|although|though)\b", re.I)


Analyse = Callable[[Sequence[str]], list[Analysis]]


class Read(NamedTuple):
    unit: Unit
    analysis: Analysis


class Outliner:
    def __init__(self, date: str | None, analyse: Analyse) -> None:
        self.assertions: list[Assertion] = []
        self.skipped: list[Skipped] = []
        self._date, self._analyse = date, analyse
        self._references = References()
        self._question: str | None = None  # that the next sentence may answer
        self._leads = Leads()

    def ask(self, question: str) -> None:
        self._question = question
        self._references.ask(self._analyse([question])[0].tree)

    def add(self, read: Read, following: Read | None) -> None:
        unit, role = read.unit, read.unit.segment.role
        if role in (Role.CODE, Role.HEADER):
            self._skip(unit, Skip.CODE if role == Role.CODE else Skip.HEADING)
        elif self._cites(read):
            self._skip(unit, Skip.CODE)
        elif role == Role.ROW:
            self._add_row(read)
        elif QUESTION.search(unit.text):
            self._skip(unit, Skip.HEADING if role == Role.HEADING else Skip.QUESTION)
            self._references.ask(read.analysis.tree)
            self._question, self._leads = unit.text, Leads()
        elif role == Role.HEADING or self._is_heading(read, following):
            self._skip(unit, Skip.HEADING)
            self._references.introduce(unit.text)
            self._leads.start_section(unit.text)
        elif not self._add_answer(read, following):
            self._add_sentence(read, following)

    def _cites(self, read: Read) -> bool:
        unit, tree = read.unit, read.analysis.tree
        label, _, text = unit.written.partition(": ")
        is_listed = unit.segment.depth and is_citation(self._leads.topic or "", unit.text)
        return not tree.is_clause(tree.root) and bool(is_listed or (text and is_citation(label, text)))

    def _is_heading(self, read: Read, following: Read | None) -> bool:
        """In plain text and PDFs nothing marks one."""
        unit, tree = read.unit, read.analysis.tree
        stands_alone = unit.segment.role == Role.PARAGRAPH and unit.written == unit.segment.text
        is_phrase = 0 < len(tree) <= _LONGEST_HEADING and not tree.is_clause(tree.root) and unit.written[-1].isalnum()
        has_figure = ": " in unit.text or any(word.tag == "CD" for word in tree.words[1:])
        if not (stands_alone and is_phrase and following) or has_figure or unit.yes is not None:
            return False
        if self._question and following.unit.segment.role != Role.ITEM:  # it is the answer
            return False
        leads_on = following.unit.segment.role != Role.PARAGRAPH or not following.unit.segment.text[-1].isalnum()
        return leads_on and tree.root is not None and (tree[tree.root].tag in NOUNS or unit.text.istitle())

    def _add_row(self, read: Read) -> None:
        self._references.interrupt()
        segment = read.unit.segment
        claims = list(row_claims(segment.text, self._leads.topic))
        whole = claims[0][0] if len(claims) == 1 else as_sentence(segment.text)
        for text, share in claims:
            self._assert(read, text, segment.span(*share), whole)

    def _add_answer(self, read: Read, following: Read | None) -> bool:
        """Make a claim of a bare answer. False if the sentence, or the rest of it, is to be read as any other."""
        if self._question and not is_polar(self._question) and (pointing := _POINTING.match(read.unit.text)):
            unit = replace(read.unit, body=read.unit.body + pointing.end())
            read = Read(unit, self._analyse([unit.text])[0])
        unit, tree = read.unit, read.analysis.tree
        reason = skip_reason(unit.text, read.analysis) if unit.text else None
        is_phrase = tree.is_fragment and (unit.text.count(" ") < _FEW or tree[tree.root or 0].certainty >= SURE)
        if is_phrase and not following and reason in (Skip.HEADING, Skip.OPINION):  # it is all the answer there is
            reason = None
        is_bare = not unit.text or _ECHO.fullmatch(unit.text) or (is_phrase and not is_pair(unit.text))
        if not self._question or (unit.yes is None and (reason or not is_bare or unit.text.endswith(":"))):
            self._question = self._question if reason == Skip.GREETING else None
            return False
        asked, self._question = self._question, None
        analysis, inverted = self._analyse([asked, inverted_part(asked)])
        if unit.yes is None or (unit.text and is_bare and not is_polar(asked)):
            self._question = asked if unit.segment.role == Role.ITEM else None  # a list of answers
            self._assert(read, answered(asked, inverted.tree, tree), unit.span)
        elif not is_polar(asked) or reason == Skip.REFUSAL or (unit.yes and reason == Skip.GREETING and not is_bare):
            return False
        elif is_bare:
            detail = tree if unit.text and not reason and not _ECHO.fullmatch(unit.text) else None
            self._assert(read, confirmed(asked, inverted.tree, unit.yes, detail), unit.span, by=analysis)
        elif CONDITION.search(unit.text) or _RESERVATION.search(unit.text) or _restates(tree, inverted.tree):
            return False
        else:
            span = unit.segment.span(unit.start, unit.start + len(unit.written[: unit.body - unit.start].rstrip()))
            self._assert(read, confirmed(asked, inverted.tree, unit.yes), span, by=analysis)
            self._add_sentence(Read(Unit(unit.segment, unit.body, unit.end, unit.body), read.analysis), following)
        return True

    def _add_sentence(self, read: Read, following: Read | None) -> None:
        unit, tree = read.unit, read.analysis.tree
        if not unit.text:  # a yes or a no, to no known question
            return self._skip(unit, Skip.GREETING)
        if unit.label:
            self._references.interrupt()
        reason = skip_reason(unit.text, read.analysis) or self._refusal_in_parts(unit.text)
        rewrites = {} if reason in (Skip.GREETING, Skip.REFUSAL) else self._references.resolve(tree)
        text = unit.label + (wording(tree, range(len(tree)), rewrites) if rewrites else unit.text)
        if lead := self._leads.over(unit, tree):
            text, reason = item_claim(lead, text, tree), None
        after = following.unit.segment if following and following.unit.segment is not unit.segment else None
        if after and self._leads.only_leads(unit, text, tree, lead, after):
            self._skip(unit, Skip.HEADING)
        elif reason:
            self._skip(unit, reason)
        elif lead:
            self._assert(read, text, unit.span)
        else:
            self._add_parts(read, as_sentence(text), rewrites)
        return None

    def _refusal_in_parts(self, text: str) -> Skip | None:
        """The model expects a fact after "I don't know, and", even where a second refusal follows."""
        clauses = _FIRST_PERSON_JOINT.split(text) if _FIRST_PERSON.match(text) else []
        reasons = set(map(skip_reason, clauses, self._analyse(clauses))) if len(clauses) > 1 else set()
        return Skip.REFUSAL if Skip.REFUSAL in reasons and None not in reasons else None

    def _add_parts(self, read: Read, whole: str, rewrites: Rewrites) -> None:
        unit, tree = read.unit, read.analysis.tree
        if len(parts := split(tree, rewrites)) == 1:
            return self._assert(read, whole, unit.span)
        for part in parts:
            first, after = (_with_conjunction(tree, cut) for cut in (part.own.start, part.own.stop))
            start = unit.body + tree[first].start if first else unit.start
            span = unit.segment.span(start, unit.body + tree[after - 1].end)
            text = as_sentence(wording(tree, part.pieces, rewrites))
            # "I can't see live prices, but the fare includes lunch" is only half a claim.
            if _FIRST_PERSON.match(text) and (reason := skip_reason(text, self._analyse([text])[0])):
                self.skipped.append(Skipped(text, span, reason))
            else:
                self._assert(read, unit.label + text, span, whole)
        return None

    def _assert(self, read: Read, text: str, span: Span, whole: str | None = None, by: Analysis | None = None) -> None:
        text, whole = anchored(text, self._date), anchored(whole or text, self._date)
        if belief := _BELIEF.match(text):  # what is checked is whether it is so
            text = as_sentence(text[belief.end() :])
        self.assertions.append(Assertion(text, span, round(float((by or read.analysis).worth[-1]), 4), whole))

    def _skip(self, unit: Unit, reason: Skip) -> None:
        self.skipped.append(Skipped(unit.written, unit.span, reason))


def _with_conjunction(tree: Tree, cut: int) -> int:
    """A conjunction opens the part after it: "weighs 15 kg | and costs $1,450"."""
    return cut - (1 < cut < len(tree) and tree.word(cut - 1) in ("and", "but", "while", "whereas"))


def _restates(answer: Tree, question: Tree) -> bool:
    asked = {word.lower[:5] for word in question.words if word.tag.startswith(("NN", "JJ", "CD")) or word.tag == "VB"}
    return asked <= {word[:5] for word in WORD.findall(answer.text.lower())}
