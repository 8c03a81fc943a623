"""Writes out what "he", "it", "the company" and "that year" stand for, where only one reading is likely."""

from veridic.language.clauses import is_quoted
from veridic.language.deixis import year_rewrites, years_in
from veridic.language.descriptions import Descriptions
from veridic.language.mentions import BE, FEMALE, PLACES, PRONOUNS, Sort, describes, may_be, name_of, sort_of
from veridic.language.names import find_names
from veridic.language.people import People
from veridic.language.syntax import NAMES, NOUNS, SUBJECTS, SURE, Tree

_KEEPS_TOPIC = (*BE, "has", "had", "have", "became", "remains")
_IMPERSONAL = ("seem", "appear", "turn", "depend", "rain", "snow", "happen", "follow", "matter", "take", "took")
_IDIOMATIC = ("do", "did", "mak", "made", "get", "got", "put", "ha", "say", "said", "kn", "den", "mean", "believ")
_CONTRACTIONS = {"'re": " are", "'ve": " have", "'ll": " will", "'s": " is"}


class References:
    """Takes a text's sentences in order."""

    def __init__(self) -> None:
        self._focus: dict[Sort, str] = {}  # what "it" or "they" would stand for in the next sentence
        self._people, self._descriptions = People(), Descriptions()
        self._years: set[int] = set()  # of the last sentence
        self._asked: set[str] = set()  # the words of the question that is being answered

    def interrupt(self) -> None:
        """After a heading, a table or the like, a pronoun does not point back to the sentence before."""
        self._focus, self._years = {}, set()
        self._people.forget()

    def introduce(self, heading: str) -> None:
        """A heading that is a name is what "it" means in the sentence under it."""
        self.interrupt()
        is_name = [name for _, name in find_names(heading)] == [heading] and any(map(str.isdigit, heading))
        self._focus = {Sort.THING: heading} if is_name and heading.split()[-1][0].isalpha() else {}

    def ask(self, question: Tree) -> None:
        self._asked = {word.lower for word in question.words}
        self.resolve(question)

    def resolve(self, tree: Tree) -> dict[int, str]:
        rewrites = dict(self._descriptions.rewrites(tree))
        if (root := tree.root) is None:
            self.interrupt()
            return {}
        subject = tree.child(root, *SUBJECTS)
        rewrites |= year_rewrites(tree, self._years)
        meant: dict[tuple[Sort, bool], str] = {}
        for word in range(len(tree)):
            sort = PRONOUNS.get(tree.word(word))
            if not sort or tree[word].tag not in ("PRP", "PRP$") or is_quoted(tree.text, tree[word].start):
                continue
            is_first = (key := (sort, tree.word(word) in FEMALE)) not in meant
            if is_first:
                meant[key] = self._antecedent(tree, word, sort, subject)
            name = meant[key] if is_first or word == subject else ""
            if subject is not None and _opens_clause(tree, word):
                is_same = any(PRONOUNS.get(tree.word(w)) == sort for w in (subject, *tree.children(subject, "poss")))
                is_same = is_same and (tree[subject].tag == "PRP" or tree[word].tag == "PRP$")
                name = meant[key] if is_same else _only_subject(tree, subject, word, sort, rewrites) or name
            if name and not _is_empty(tree, word):
                rewrites |= _written_out(tree, word, name)
        self._descriptions.note(tree, rewrites)
        self._people.note(tree, subject, rewrites)
        self._years = years_in(" ".join([tree.text, *rewrites.values()]))
        self._refocus(tree, subject, rewrites, meant.get((Sort.THING, False)), meant.get((Sort.GROUP, False)))
        return rewrites

    def _antecedent(self, tree: Tree, pronoun: int, sort: Sort, subject: int | None) -> str:
        if sort == Sort.PERSON:
            return self._people.meant(tree, pronoun, subject)
        if subject is None or _is_empty(tree, pronoun):
            return ""
        name, own = self._focus.get(sort, ""), tree.subtree(subject)
        earlier = [w for w in range(tree.opening, pronoun) if may_be(tree, w, sort) and not _is_adverb(tree, w)]
        if pronoun in own or (pronoun < subject and tree.word(pronoun) == tree.word(subject)):
            return "" if earlier else name
        # An object cannot be its own verb's subject: "Galileo saw it".
        is_object = tree[pronoun].relation == "dobj" and tree[pronoun].head == tree.root and sort == Sort.THING
        is_named = tree[subject].tag in NAMES and set(earlier) <= {subject} and name not in tree.text
        return name if is_object and is_named and not tree.word(tree[pronoun].head).startswith(_IDIOMATIC) else ""

    def _refocus(self, tree: Tree, subject: int | None, rewrites: dict[int, str], *meant: str | None) -> None:
        """`meant` is what the sentence's own "it" and "they" stood for. None if it has no such word."""
        self._focus = {Sort.THING: label} if subject is None and (label := _named_label(tree)) else {}
        if subject is None or tree[subject].certainty < SURE:
            return
        for sort, name in zip((Sort.THING, Sort.GROUP), meant, strict=True):
            if PRONOUNS.get(tree.word(subject)) == sort:  # a run of pronouns keeps to its topic
                self._focus[sort] = name or ""
            elif sort_of(tree, subject) == sort and not _has_other_pronoun(tree, subject, sort):
                own = set(tree.subtree(subject))
                # "The size of the K2 varies. It..." may go on about either.
                inner = (w for w in own if w > subject and tree[w].tag in NAMES and tree[w].relation == "pobj")
                rivals = [w for w in (*set(range(len(tree))) - own, *inner) if _rivals(tree, subject, w, sort)]
                if tree[subject].tag in NAMES and tree.word(subject) in self._asked:  # an answer keeps to its question
                    rivals = [word for word in rivals if _is_new(tree, word)]
                self._focus[sort] = "" if rivals else name_of(tree, subject, rewrites) or ""


def _named_label(tree: Tree) -> str:
    """What a phrase defines: "Redis: a store for keys"."""
    end = next((word for word in range(len(tree)) if tree[word].tag not in NOUNS), 0)
    defines = tree.word(end) in (":", "-", "\u2013", "\u2014") and tree.word(end + 1) in ("a", "an")
    return tree.written(range(end)) if defines else ""


def _has_other_pronoun(tree: Tree, subject: int, sort: Sort) -> bool:
    """After "Its ship sank" or "The firm sold it", the next "it" may be either of two."""
    pronouns = [word for word in range(len(tree)) if PRONOUNS.get(tree.word(word)) == sort]
    return any(word < subject or (tree[word].tag == "PRP" and tree[word].head == tree.root) for word in pronouns)


def _is_adverb(tree: Tree, noun: int) -> bool:
    """As in "by default" and "in winter"."""
    return tree[noun].tag == "NN" and tree[noun].relation == "pobj" and tree[noun].head == noun - 1


def _is_new(tree: Tree, noun: int) -> bool:
    return tree.word(tree.phrase(noun)[0]) in ("a", "an") or tree[noun].tag in NAMES


def _rivals(tree: Tree, subject: int, word: int, sort: Sort) -> bool:
    """Whether a later pronoun might stand for this word, and not for the subject."""
    root = tree[subject].head
    if not may_be(tree, word, sort) or describes(tree, word):
        return False
    if sort == Sort.PERSON or tree[word].relation in SUBJECTS:
        return True
    if word < root and tree.word(tree[word].head) == "of":
        return True
    if tree.word(root) in _KEEPS_TOPIC and (sort == Sort.THING or tree.word(root) in BE):
        return False
    if sort == Sort.GROUP:
        return True
    if tree[word].relation == "conj" or tree.children(word, "conj"):  # "it" does not pick one out of several
        return False
    is_setting = tree[word].entity in PLACES and (tree[subject].tag in NAMES or tree.word(tree[word].head) == "in")
    return tree[word].relation != "pobj" or (
        _is_new(tree, word) and not is_setting and tree.word(tree[word].head) != "by"
    )


def _is_empty(tree: Tree, pronoun: int) -> bool:
    """Whether it is the "it" of "it is hard to say" or "it rained"."""
    if tree.word(pronoun) != "it":
        return False
    verb = tree[pronoun].head
    predicates = tree.children(verb, "acomp", "attr")
    clauses = [child for head in (verb, *predicates) for child in tree.children(head, "ccomp", "xcomp", "advcl")]
    anticipates = any(tree[c].relation == "ccomp" or (predicates and c > verb) for c in clauses)
    is_cleft = any(tree.children(p, "relcl") and tree.word(tree.phrase(p)[0]) not in ("a", "an") for p in predicates)
    is_time = any(tree[word].entity in ("DATE", "TIME") and tree[word].tag != "JJ" for word in predicates)
    return anticipates or is_cleft or is_time or tree.word(verb).startswith(_IMPERSONAL)


def _opens_clause(tree: Tree, pronoun: int) -> bool:
    subject = tree[tree[pronoun].head] if tree[pronoun].relation == "poss" else tree[pronoun]
    verb = tree[subject.head]
    return subject.relation in SUBJECTS and verb.relation == "conj" and verb.head == tree.root


def _only_subject(tree: Tree, subject: int, pronoun: int, sort: Sort, rewrites: dict[int, str]) -> str | None:
    """For "Ash was born in Otley, and he died there"."""
    others = (word for word in range(pronoun) if word not in tree.subtree(subject))
    if sort_of(tree, subject) != sort or any(_rivals(tree, subject, word, sort) for word in others):
        return None
    return name_of(tree, subject, rewrites)


def _written_out(tree: Tree, pronoun: int, name: str) -> dict[int, str]:
    if tree[pronoun].tag == "PRP$":
        return {pronoun: name + ("'" if name.endswith("s") and tree.word(pronoun) == "their" else "'s")}
    if not (verb := _CONTRACTIONS.get(tree.word(pronoun + 1))):
        return {} if tree.word(pronoun + 1) == "'d" else {pronoun: name}
    main = tree[pronoun + 1].head
    is_perfect = tree[pronoun + 1].relation == "aux" and (tree[main].tag == "VBN" or "been" in tree.text)
    return {pronoun: name, pronoun + 1: " has" if verb == " is" and is_perfect else verb}
