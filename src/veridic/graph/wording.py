"""Relations, paths and facts in words."""

from veridic.library.facts import Facts, Stated
from veridic.sources.statements import ENDED, worded_day


def shortened(relation: str) -> str:
    """Freebase's long names, cut as in the thesis: the domain, and then each hop's last part without the domain."""
    if not relation.startswith("/"):
        return relation
    hops = [hop.strip("/").split("/") for hop in relation.split(".")]
    domain = next((part for part in hops[0][:-1] if part != hops[0][-1]), "")
    words = (word for hop in hops for word in hop[-1].split("_") if word != domain)
    return " ".join(dict.fromkeys([*domain.split("_"), *words])).strip()


def relation_label(facts: Facts, relation: int) -> str:
    return shortened(facts.label(facts.relation_node(relation)))


def step_label(facts: Facts, step: int) -> str:
    """As the transformer reads a step of a path. A full stop comes between two."""
    return "~ " * (step % 2) + relation_label(facts, step // 2)


def period(fact: Stated) -> str:
    if fact.start and fact.start == fact.end:
        return worded_day(fact.start)
    end = "until an unknown date" if fact.end == ENDED else f"until {worded_day(fact.end)}"
    return " ".join([f"from {worded_day(fact.start)}"] * bool(fact.start) + [end] * bool(fact.end))


def as_triple(head: str, relation: str, tail: str) -> str:
    return f"{head} \u2013 {relation} \u2013 {tail}"


def quoted(facts: Facts, fact: Stated) -> str:
    triple = as_triple(facts.label(fact.head), relation_label(facts, fact.relation), facts.label(fact.tail))
    return f"{triple} ({period(fact)})" if fact.start or fact.end else triple
