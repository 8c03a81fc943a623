import textwrap

import pytest

PROSE = [
    "The Kestrel K2 is a folding electric bicycle made by Harrow Cycles in Leeds, England.",
    "It went on sale on 14 March 2023 in Great Britain, Ireland, France and Spain.",
    "Its frame is welded at the Aldmoor Works.",
]


@pytest.mark.parametrize("width", [40, 55, 72, 1000])
def test_wrapped_lines_are_joined(sentences, width):
    assert sentences("a.txt", textwrap.fill(" ".join(PROSE), width)) == PROSE


def test_lines_of_a_list_stay_apart(sentences):
    text = "Weight: 18 kg\nRange: 60 km\n- a bell\n- a rack"
    assert sentences("a.txt", text) == ["Weight: 18 kg", "Range: 60 km", "a bell", "a rack"]


def test_hyphens_at_line_ends_are_kept_only_in_compounds(sentences):
    text = "The bat-\ntery is well-\nknown in Baden-\nBaden. A well-known one."
    assert sentences("a.txt", text)[0] == "The battery is well-known in Baden-Baden."


@pytest.mark.parametrize(("opening", "title"), [("Press kit\n\n", "Press kit"), ("It is red.\n\n", "a")])
def test_a_short_first_line_is_the_title(read, opening, title):
    assert read("a.txt", opening + PROSE[0])[0].title == title
