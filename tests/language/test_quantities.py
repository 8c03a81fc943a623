from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veridic.language.quantities import Quantity, comparable, exceeds, find_quantities, holds, swap

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def only(text: str) -> Quantity:
    [quantity] = find_quantities(text)
    return quantity


def rows(table: str) -> list[list[str]]:
    return [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]


SPANS = """
It weighs about 41 pounds and costs $1,450. | about 41 pounds | $1,450
Revenue rose 12 % to $ 48.2 million in 2024 . | 12 % | $ 48.2 million | in 2024
It employs more than 200 people. | more than 200
It carries between 5 and 10 kg for up to 60 km. | between 5 and 10 kg | up to 60 km
Rates rose from 5% to 8%. | 5% | 8%
On March 5 , 2020 , 18 cases were found . | On March 5 , 2020 | 18
It opened in the 1960s and shut after 1970. | in the 1960s | after 1970
The 1975 film ran for two and a half hours. | 1975 | two and a half hours
Ada (10 December 1815 - 27 November 1852) had one son. | 10 December 1815 - 27 November 1852 | one
It was their third album, first sold in May. | third | in May
It won by 1500 votes. | 1500
Take it twice a day for a week. | a week
Only 11 remain of 200+ ships. | 11 | 200+
A 43-year-old paid US$5m. | 43-year | US$5m
In 2019 second place went to one in five. | In 2019 | one in five
It won 3 in 2020 and 2 in 5 years. | 3 | in 2020 | 2 | 5 years
It peaked at number one. | number one
K2, COVID-19, IL-6, CTLA - 4, Apollo 11, Boeing 747s and Windows 10 are names.
Apollo 11 is one of the missions that no one forgets.
Theresa May may march on Formula One in 3D.
They won 2-0 at 10:30 with version 1.2.3 of type 2 [4].
20th Century Fox is on West 168th Street.
"""


@pytest.mark.parametrize("row", rows(SPANS), ids=lambda row: row[0])
def test_spans(row):
    assert [quantity.text for quantity in find_quantities(row[0])] == row[1:]


KINDS = """
41 pounds | mass | money:GBP
1500 | count | date
1,500 | count
in 1500 | date
5m | count | length
9,000 m² | area
60 miles per hour | speed
$10 a month | money:USD/month
3 percentage points | percentage points
EUR 4bn | money:EUR
14 March | date
"""


@pytest.mark.parametrize("row", rows(KINDS), ids=lambda row: row[0])
def test_kinds(row):
    assert only(row[0]).kinds == set(row[1:])


# A claim, and what the source states.
FOLLOWS = """
$48 million | $48.2 million
about $48 million | $48.2 million
about 41 pounds | 18.5 kg
240 minutes | four hours
half an hour | 30 minutes
an hour and a half | 90 minutes
2 hours and 30 minutes | 150 min
5 ft 10 in | 177.8 cm
a dozen | 12
twenty-five | 25
two hundred and six | 206
one million two hundred thousand | 1.2 million
half a million | 500,000
3k | 3,000
$2.9M | 2,900,000 dollars
3 x 10^8 m/s | 300,000 km/s
10⁶ | 1e6
.5 kg | 500 g
-40 °C | minus 40 degrees Fahrenheit
0.36 kWh | 360 Wh
1 hectare | 10 000 square metres
two-thirds of | 66%
one in five | 20%
the twenty-first | the 21st
about 200 | 214
nearly 200 | 196
more than 200 | 214
more than 150 | about 200
more than 150 | over 200
less than 200 | nearly 200
less than $1,500 | $1,450
at least 5 kg | 5 kg
18 or more | 18
more than 490 tons | 500 tons
up to 60 km | up to 60 km
up to 37 miles | up to 60 km
up to 60 km | 60 km
at most 100 km | up to 60 km
$5-10 million | $7 million
on 2023-03-14 | March 14th, 2023
in March 2023 | on the 14th of March 2023
March 14 | 14 March 2023
14/03/2023 | Mar. 14, 2023
03/04/2023 | on 03/04/2023
in 2023 | 03/04/2023
in the 1960s | in 1962
in the early 1960s | 1962
in the 16th century | in 1540
in the mid-1400s | in the mid-15th century
in the 1st century BC | 44 BC
before 2000 | in the 1960s
by 1962 | in May 1962
between 1960 and 1965 | in 1962
1914-18 | from 1914 to 1918
3-5 May 2020 | May 3-5, 2020
in the 4th century BC | 384-322 BC
"""
CONTRADICTS = """
15.8 kg | 18.5 kg
18.6 kg | 18.5 kg
$1,540 | $1,450
$48.2 billion | $48.2 million
five years | two years
four hours | 300 minutes
36 | thirty-seven
100 km | 140 km
about 100 | 214
more than 250 | 214
more than 7 | seven
less than 200 | more than 200
up to 60 miles | up to 60 km
up to 50 km | up to 60 km
80 km | up to 60 km
between 5 and 10 kg | 14 kg
20 °C | 90 °F
5 °C | -5 °C
16 GB | 32 GB
the third | the 4th
1990 | 1991
in May 2023 | on 14 March 2023
after 1970 | in 1962
after 1970 | in 1970
after August 5 | on 5 August
in the 1970s | in 1962
in the 17th century | in the 16th century
03/04/2023 | 5 June 2023
44 BC | AD 44
from 1914 to 1920 | 1914-1918
since 1970 | since 1980
"""
OPEN = """
200 | 214
214 | 200
250 | more than 200
200 | more than 200
4 | 4.4
less than 300.000 | 286,200
after 1958 | until 1958
18 kg | 18.7 kg
2 million | 2.4 million
$48.2 million | $48 million
more than $48 million | $48 million
more than 195 | about 200
about 200 | 230
$5 | €5
12% | -12%
1 °C | 1.8 °F
1 GB | 1024 MB
up to 100 km | 60 km
50 km | up to 60 km
in May 2023 | in 2023
14 March 2023 | 14 March
March 14 | in 2023
after December 5 | 3 January 2020
03/04/2023 | 3 April 2023
03/04/2023 | 04/03/2023
in the 1900s | in 1950
in the 19th century | in 1900
around 1500 BC | 1495 BC
from 1990 to 1995 | in 1992
"""


@pytest.mark.parametrize(
    ("claimed", "stated", "expected"),
    [(*row, answer) for table, answer in ((FOLLOWS, True), (CONTRADICTS, False), (OPEN, None)) for row in rows(table)],
)
def test_holds(claimed, stated, expected):
    assert comparable(only(claimed), only(stated))
    assert holds(only(claimed), only(stated)) is expected


@pytest.mark.parametrize(("a", "b"), [("5 kg", "5 km"), ("5%", "5"), ("$10 an hour", "$20,000 a year")])
def test_unlike_kinds_settle_nothing(a, b):
    assert (comparable(only(a), only(b)), holds(only(a), only(b)), exceeds(only(a), only(b))) == (False, None, None)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("31 kg", "18.5 kg", True),
        ("31 lb", "18.5 kg", False),
        ("5 kg", "5,000 g", False),
        ("41 lb", "18.5 kg", None),
        ("about 200", "190", None),
        ("more than 200", "200", True),
        ("in 1970", "May 1962", True),
        ("in 1962", "May 1962", None),
        ("14 June", "1 May 2020", None),
    ],
)
def test_exceeds(a, b, expected):
    assert exceeds(only(a), only(b)) is expected


SWAPS = """
It weighs about 41 pounds. | Its mass is 18.5 kg. | It weighs 18.5 kg.
It opened after 1970. | In 1962 it opened. | It opened in 1962.
She was born in 1990. | Ann (born 10 October 1992) sings. | She was born on 10 October 1992.
It is a 1975 film. | It came out in 1976. | It is a 1976 film.
Five people came. | There were about six. | About six people came.
"""


@pytest.mark.parametrize(("claim", "source", "expected"), rows(SWAPS))
def test_a_swap_reads_well(claim, source, expected):
    assert swap(claim, only(claim), only(source)) == expected


PIECES = "0 1 5 31 007 1,450 2.5 1990 1990s 03/04/2023 9e99 ½ 10 ^ ² - $ % ± . , ( a an and half one twenty first th"
PIECES += " hundred million k m kg ft in per hour square about more than up to between from the early May century BC"
jumbles = st.lists(st.tuples(st.sampled_from(PIECES.split()), st.sampled_from([" ", " ", ""])), max_size=14).map(
    lambda pieces: "".join(piece + gap for piece, gap in pieces)
)
measures = st.builds(
    "{}{} {}".format,
    st.sampled_from(["", "about ", "nearly ", "over ", "under ", "at least ", "at most "]),
    st.integers(1, 300),
    st.sampled_from(["kg", "lb"]),
)


@seeded
@given(jumbles | st.text(max_size=40))
def test_spans_are_ordered_pieces_of_any_text(text):
    end = 0
    for quantity in find_quantities(text):
        assert end <= quantity.start < quantity.end
        assert text[quantity.start : quantity.end] == quantity.text
        assert holds(quantity, quantity)
        assert not exceeds(quantity, quantity)
        end = quantity.end


@seeded
@given(st.floats(1, 5000), st.integers(0, 2), st.integers(0, 2))
def test_two_roundings_of_one_value_never_conflict(km, places, other_places):
    assert holds(only(f"{km:,.{places}f} km"), only(f"{km / 1.609344:,.{other_places}f} miles")) is not False


@seeded
@given(measures, measures)
def test_what_follows_is_not_refuted_in_reverse(a, b):
    assert {holds(only(a), only(b)), holds(only(b), only(a))} != {True, False}
    assert not (exceeds(only(a), only(b)) and exceeds(only(b), only(a)))


@seeded
@given(st.dates(date(1000, 1, 1), date(2100, 12, 31)))
def test_a_day_is_the_same_however_it_is_written(day):
    stated = only(day.isoformat())
    assert all(holds(only(f"{day:{form}}"), stated) for form in ("%d %B %Y", "%b %d , %Y", "in %B %Y", "in %Y"))
    assert holds(only(f"{day:%m/%d/%Y}"), stated) is not False


@pytest.mark.parametrize("piece", ["9", "1,", "1-", "about ", "one hundred ", "$"])
def test_long_runs_are_read_in_one_pass(piece):
    assert len(find_quantities(piece * 2000 + " and 5 kg")) >= 1
