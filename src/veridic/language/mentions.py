"""The people and things that a sentence mentions, and the pronouns that can stand for them."""

import re
from enum import Enum, auto

from veridic.language.clauses import Rewrites, is_balanced, uncapitalised, wording
from veridic.language.syntax import NAMES, NOUNS, PLURALS, QUANTITIES, Tree


class Sort(Enum):
    PERSON = auto()
    THING = auto()
    GROUP = auto()


MALE, FEMALE = ("he", "him", "his"), ("she", "her")
PRONOUNS = {
    **dict.fromkeys((*MALE, *FEMALE), Sort.PERSON),
    **dict.fromkeys(("it", "its"), Sort.THING),
    **dict.fromkeys(("they", "them", "their"), Sort.GROUP),
}
BE = ("is", "was", "are", "were", "be", "been", "'s")
PLACES = ("GPE", "LOC")
# Too many is safe: a noun that may be a person only ever stops a pronoun from being resolved.
_HUMAN = re.compile(
    r".{2,}(?:er|or|ist|ian|ant|ent|man|ee|ess|ive|ary)|(?:grand|step)?(?:son|child)|man|wife|husband|uncle|aunt|cousin"
    r"|nephew|niece|widow|boy|girl|baby|lady|friend|king|queen|prince|duke|lord|pope|bishop|priest|monk|nun|judge|chief"
    r"|boss|coach|nurse|pilot|chef|poet|heir|rival|victim|suspect|guard|guest|host|person|colleague|general|captain"
    r"|colonel|sheriff|attorney|deputy|candidate|architect|critic|expert|analyst|official|pupil|scholar|star|hero|god"
)
_LONGEST_NAME = 9  # words


def may_be(tree: Tree, word: int, sort: Sort) -> bool:
    """Whether a pronoun of this sort could stand for the word."""
    noun = tree[word]
    if noun.tag not in NOUNS or noun.relation in ("compound", "nmod") or noun.entity in QUANTITIES:
        return False
    if sort == Sort.GROUP:
        return noun.tag in PLURALS or noun.entity == "ORG" or bool(tree.children(word, "conj"))
    if sort == Sort.PERSON:
        return noun.entity in ("PERSON", "") if noun.tag == "NNP" else bool(_HUMAN.fullmatch(noun.lower))
    return noun.tag != "NNS" and noun.entity != "PERSON"


def describes(tree: Tree, noun: int) -> bool:
    """Whether a noun only says what someone is, and brings in nobody new."""
    first = next((word for word in (noun, *tree.ancestors(noun)) if tree[word].relation != "conj"), noun)
    is_role = tree[first].relation == "pobj" and tree.word(tree[first].head) == "as"
    return tree[noun].tag not in NAMES and (tree[first].relation in ("attr", "appos", "oprd") or is_role)


def sort_of(tree: Tree, noun: int) -> Sort | None:
    if tree[noun].tag not in NOUNS:
        return None
    if tree.children(noun, "conj") or tree[noun].tag == "NNS":
        return Sort.GROUP
    verb = tree[noun].head
    if tree[noun].tag == "NNPS" and not any(tree.word(w) in ("is", "was", "has") for w in (verb, *tree.children(verb))):
        return Sort.GROUP
    return Sort.PERSON if tree[noun].entity == "PERSON" else Sort.THING


def _is_in_name(tree: Tree, word: int) -> bool:
    return (
        tree[word].entity == "PERSON" or tree[word].tag in (*NAMES, "FW", "HYPH") or tree[word].relation == "compound"
    )


def name_of(tree: Tree, noun: int, rewrites: Rewrites) -> str | None:
    """The words that name what a noun stands for, if they are short, and pick it out on their own."""
    words = list(tree.phrase(noun))
    if tree[noun].entity == "PERSON" and not tree.children(noun, "conj"):
        start = max((word + 1 for word in words if not _is_in_name(tree, word)), default=words[0])
        return tree.written(range(start, noun + 1 + (tree.word(noun + 1) in ("jr.", "sr."))))
    for word in (word for word in tree.subtree(noun) if word > noun):
        if tree.word(word) in (",", "(") and not tree.children(noun, "conj"):
            break
        words.append(word)
    is_vague = tree[words[0]].tag in ("DT", "CD", "JJ", "JJS", "JJR") and tree.word(words[0]) != "the"
    is_vague = is_vague or any(tree[word].tag == "CD" for word in tree.children(noun) if word < noun)
    has_pronoun = any(tree[word].tag in ("PRP", "PRP$", "WDT", "WP") and word not in rewrites for word in words)
    if (is_vague and tree[noun].tag not in NAMES) or has_pronoun or len(words) > _LONGEST_NAME:
        return None
    name = wording(tree, words, rewrites)
    name = uncapitalised(tree, name) if words[0] == 0 and (0 not in rewrites or name.startswith("The ")) else name
    return name if is_balanced(name) and words == list(range(words[0], words[-1] + 1)) else None
