"""One meaning of a quantity, as intervals on an axis, and what follows from it."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from veridic.language.units import COUNT, Unit


class Interval(NamedTuple):
    low: float
    high: float

    def within(self, other: "Interval") -> bool:
        return other.low <= self.low and self.high <= other.high

    def meets(self, other: "Interval") -> bool:
        return self.low <= other.high and other.low <= self.high


class Reading(NamedTuple):
    axis: str
    core: Interval  # what it says, taken at its word
    near: Interval  # the values that bear it out
    loose: Interval  # the values that its writer may have had in mind
    step: float = 0  # the worth of a single figure's last digit
    unit: Unit = COUNT[0]
    is_approximate: bool = False
    ends: "tuple[Reading | None, Reading | None] | None" = None  # "up to 60 km" and "since 1970" state where they end

    @property
    def is_open(self) -> bool:
        return self.core.low == -inf or self.core.high == inf


def spanning(first: Reading | None, last: Reading | None, *, states_ends: bool = False) -> Reading:
    """Everything from one reading to another, both included. A missing one leaves that side open."""
    given = first or last
    assert given
    core = Interval(first.core.low if first else -inf, last.core.high if last else inf)
    loose = Interval(first.loose.low if first else -inf, last.loose.high if last else inf)
    ends = (first, last) if states_ends else None
    return Reading(given.axis, core, core, loose, unit=given.unit, ends=ends)


def beyond(limit: Reading, gap: float) -> Reading:
    """Everything above a reading, or below it if the gap that keeps them apart is negative."""
    if gap > 0:
        reading, core = spanning(limit, None), Interval(limit.core.high + gap, inf)
    else:
        reading, core = spanning(None, limit), Interval(-inf, limit.core.low + gap)
    # "After 1970" rules 1970 out, but what is "over 200" may well be called 200.
    is_firm = limit.core.low < limit.core.high and not limit.is_approximate
    loose = core if is_firm else reading.loose
    return reading._replace(core=core, near=core, loose=loose, is_approximate=limit.is_approximate)


def agreed(answers: Iterable[bool | None]) -> bool | None:
    distinct = set(answers)
    return distinct.pop() if len(distinct) == 1 else None


def follows(claimed: Reading, stated: Reading) -> bool | None:
    if claimed.ends:
        if (answer := _ends_follow(claimed.ends, stated)) is not None:
            return answer
    elif (stated.near if stated.is_approximate and not claimed.step else stated.core).within(claimed.near):
        return True
    allowed = claimed.core if claimed.is_open and not (claimed.is_approximate or claimed.ends) else claimed.loose
    overlap = allowed.meets(stated.core) or stated.loose.meets(claimed.core)
    return None if overlap or _differ_by_rounding(claimed, stated) else False


def _ends_follow(ends: tuple[Reading | None, Reading | None], stated: Reading) -> bool | None:
    given = [end for end in ends if end]
    if not stated.ends:
        return (len(given) == 1 and follows(given[0], stated)) or None
    answers = [follows(own, other) if other else None for own, other in zip(ends, stated.ends, strict=True) if own]
    return False if False in answers else agreed(answers)


def _differ_by_rounding(a: Reading, b: Reading) -> bool:
    """Whether two figures of unlike precision or unit can be roundings of one value."""
    return 0 != a.step != b.step != 0 and 0 < abs(a.core.low - b.core.low) < (a.step + b.step) / 2


def is_greater(a: Reading, b: Reading) -> bool | None:
    first, second = (reading.loose if reading.is_approximate else reading.core for reading in (a, b))
    if _differ_by_rounding(a, b):
        return None
    return True if first.low > second.high else False if first.high <= second.low else None
