"""List items and table rows as claims, with the words that lead into them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from veridic.claims.segments import Role, Segment
from veridic.claims.units import Unit
from veridic.language.clauses import as_sentence, uncapitalised
from veridic.language.scope import DENIAL, REPORTING
from veridic.language.syntax import NAMES, NOUNS, Tree
from veridic.records import Span

_PRESENTING = re.compile(
    r"(?:here|below)(?: are| is|['\u2019]s) (?:an? (?:\w+ )?(?:list|summary|overview) of )?(.+)", re.I
)
_FOLLOWING = re.compile(r",? (?:the following(?: \w+)?|as follows)$")
_THESE = re.compile(r"\bthese (?=[\w -]+$)")
_PAIR = re.compile(r"[^:,]{1,60}?(?::| [-\u2013\u2014]) ")
_COUNT = re.compile(r"(?:(?<= has )|(?<= have )|(?<= are ))(?:two|three|four|five|six|seven|eight|nine|ten|several) ")
_COPULA = re.compile(r" (?:is|are|was|were)$")
_UNFINISHED = ("IN", "TO", "MD", "PRP")
_EXPECTANT = ("is", "are", "was", "were", "be", "include", "includes", "included", "including", "not", "also", "that")
_CELL = re.compile(r"; (?=[^;:]{1,80}: )")
_DOUBTING = re.compile(r"\b(?:that$|myths?|misconceptions?|rumou?rs?|false|claims|allegations|according to)\b", re.I)


@dataclass(frozen=True, slots=True)
class Lead:
    text: str  # with no colon
    is_unfinished: bool = False  # "The kit includes"
    names_several: bool = False  # "The kit has three parts"
    only_presents: bool = False  # "Here are the parts"

    @property
    def governs(self) -> bool:
        """Whether a whole sentence under it is only something said, and not asserted."""
        last = self.text.rpartition(" ")[2]
        return bool(_DOUBTING.search(self.text) or (self.is_unfinished and REPORTING.fullmatch(last)))


def _lead_of(text: str, tree: Tree, heading: str | None) -> Lead:
    """`text` is the sentence of `tree`, made to stand alone."""
    text = text.rstrip(":. ")
    if presented := _PRESENTING.fullmatch(text):
        is_telling = any(word.tag in NAMES for word in tree.words) or _DOUBTING.search(text)
        return Lead(presented[1] if is_telling or not heading else heading, only_presents=True)
    if _THESE.search(text) and not tree.has_figure:
        return Lead(_THESE.sub("", text), names_several=not DENIAL.search(text), only_presents=True)
    if _FOLLOWING.search(text) and tree.is_clause(tree.root):
        return Lead(_FOLLOWING.sub("", text), is_unfinished=True)
    words = [word for word in tree.words if word.text[0].isalnum()]
    if len(words) < 2 or not tree.is_clause(tree.root):
        return Lead(text, is_unfinished=len(words) > 2 and words[-1].tag in ("IN", "TO", "VBP"))
    last = words[-1]
    # A verb may end a whole sentence too, and one with a figure in it says something by itself.
    lacks_object = last.tag.startswith("VB") and last.relation == "ROOT" and not tree.has_figure
    is_unfinished = lacks_object or last.tag in _UNFINISHED or last.lower in _EXPECTANT
    # The count is checked once, with the lead. In every item it would make a wrong one the fault of them all.
    uncounted = text if is_unfinished or DENIAL.search(text) else _COUNT.sub("", text)
    return Lead(uncounted, is_unfinished, last.tag == "NNS" and not DENIAL.search(text))


class Leads:
    """What leads into the list at each depth, as an article is read in order."""

    def __init__(self) -> None:
        self._by_depth: dict[int, Lead] = {}
        self._heading: str | None = None
        self._is_in_list = False

    @property
    def topic(self) -> str | None:
        return self._by_depth[1].text if 1 in self._by_depth else None

    def start_section(self, heading: str) -> None:
        self._heading, self._by_depth = heading, {1: Lead(heading)}

    def over(self, unit: Unit, tree: Tree) -> Lead | None:
        """The lead that a sentence cannot do without. To be asked of every sentence."""
        segment = unit.segment
        depth = max(segment.depth, 1)
        lead = self._by_depth.get(depth)
        self._by_depth = {level: each for level, each in self._by_depth.items() if level <= segment.depth}
        if not segment.depth:  # only "He said:" and its like reach into a paragraph, and into no more than one
            lead = lead if lead and lead.is_unfinished and not self._is_in_list else None
            self._by_depth = {depth: lead} if lead and unit.end < len(segment.text) else {}
        self._is_in_list = segment.depth > 0
        lacks_subject = tree.root == 0 or (bool(tree.words) and not tree.is_clause(tree.root))  # "Has no limit"
        is_phrase = tree.is_fragment or (lacks_subject and (not tree.is_order or is_pair(unit.text)))
        goes_on = unit.start == 0 and (is_phrase or bool(lead and lead.is_unfinished and tree.is_order))
        return lead if lead and (lead.governs or goes_on) else None

    def only_leads(self, unit: Unit, text: str, tree: Tree, over: Lead | None, following: Segment) -> bool:
        """Note a sentence that leads into the next segment. True if it asserts nothing by itself."""
        depth = unit.segment.depth
        if not (unit.text.endswith(":") or (0 < depth < following.depth and tree.is_fragment and unit.start == 0)):
            return False
        lead = self._by_depth[depth + 1] = _lead_of(text, tree, self._heading)
        is_label = (
            tree.is_fragment and not tree.has_figure and not (over and (over.is_unfinished or over.names_several))
        )
        return lead.only_presents or is_label or (lead.is_unfinished and following.role != Role.CODE)


def is_pair(item: str) -> bool:
    """As "Weight: 15 kg" is."""
    return bool(_PAIR.match(item))


def item_claim(lead: Lead, item: str, tree: Tree) -> str:
    item = re.sub(r"[,;]? (?:and|or)$", "", item.rstrip(",;. "))
    if is_pair(item) and lead.is_unfinished and _COPULA.search(lead.text):  # not "The sizes are width: 2 m"
        return as_sentence(f"{_COPULA.sub('', lead.text)}: {item}")
    if lead.is_unfinished and not tree.is_clause(tree.root):
        return as_sentence(f"{lead.text} {uncapitalised(tree, item)}")
    if lead.names_several and not is_pair(item) and tree.root is not None and tree[tree.root].tag in NOUNS:
        return as_sentence(f"{lead.text}, including {uncapitalised(tree, item)}")
    return as_sentence(f"{lead.text}: {item}")


def row_claims(row: str, topic: str | None) -> Iterator[tuple[str, Span]]:
    """A claim for each cell after the first, which names what the row is about, with its share of the row."""
    cuts = [0, *(joint.end() for joint in _CELL.finditer(row)), len(row) + 2]
    (key, _), *cells = [(row[start : end - 2], (start, end - 2)) for start, end in pairwise(cuts)]
    if len(cells) < 2:
        yield as_sentence(f"{topic}: {row}" if topic else row), (0, len(row))
        return
    for number, (cell, (start, end)) in enumerate(cells):
        yield as_sentence(f"{key}; {cell}"), (start if number else 0, end)
