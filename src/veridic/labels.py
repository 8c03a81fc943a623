"""The three answers, in the order that every array of chances here keeps, and as data sets and models spell them."""

SUPPORTS, REFUTES, NEUTRAL = range(3)
FEVER_LABELS = ("SUPPORTS", "REFUTES", "NOT ENOUGH INFO")
_SPELLINGS = {
    **dict.fromkeys(("supports", "supported", "entailment"), SUPPORTS),
    **dict.fromkeys(("refutes", "refuted", "contradiction"), REFUTES),
    **dict.fromkeys(("not enough info", "not enough evidence", "nei", "neutral"), NEUTRAL),
}


def parse_label(spelling: object) -> int | None:
    return _SPELLINGS.get(str(spelling).strip().lower().replace("_", " "))
