import pytest

from veridic.language.framing import Framing, frame


@pytest.mark.parametrize(
    ("text", "denied", "distance"),
    [
        ("Myth: the dam leaks every spring.", "the dam leaks every spring.", 0),
        ("It is a common misconception that the dam leaks every spring.", "the dam leaks every spring.", 0),
        ("A post claims that the dam leaks every spring.|This is false.", "the dam leaks every spring.", 1),
        ("Some say the dam leaks every spring.|It does not.", "the dam leaks every spring.", 1),
        ('"The dam leaks."|We hear this a lot, and it is not true.', "The dam leaks.", 1),
        ("We were told that the dam leaks badly.|We checked.|The story proved false.", "the dam leaks badly.", 2),
        ("The idea that the dam leaks badly was debunked years ago.", "the dam leaks badly ", 0),
        ("Anglers keep repeating that the dam leaks badly.|It never has done.", "the dam leaks badly.", 1),
        ("The claim that the dam leaks every spring is false.", "the dam leaks every spring ", 0),
    ],
)
def test_what_is_quoted_to_be_denied(text, denied, distance):
    sentence, *following = text.split("|")
    assert frame(sentence, following) == Framing("", denied, distance)


@pytest.mark.parametrize(
    ("sentence", "asserted"),
    [
        ("Does the dam leak?", ""),
        ("People say that the dam leaks badly.", ""),
        ("The council is considering a second dam.", ""),
        ("There are rumours that the dam will be sold.", ""),
        ("The dam opened in 1950, and the council plans to raise it.", "The dam opened in 1950."),
        ("Contrary to reports that it leaks badly, the dam is sound.", "the dam is sound."),
    ],
)
def test_only_what_is_asserted_is_kept(sentence, asserted):
    assert frame(sentence).asserted == asserted


@pytest.mark.parametrize(
    "text",
    [
        "The report says that the dam is 40 m high.|It was built in 1950.",
        "Many scientists believe that the dam is sound.|It has not moved.",
        "The Pro plan costs $5.|That is the wrong plan for teams.",
        "The dam is 40 m high.|A post claims that it leaks badly.|This is false.",
        "The dam is 40 m high.|It does not leak.",
        "You might need a permit for the dam.",
        "The gauge lets you see whether the dam leaks.",
    ],
)
def test_plain_statements_are_left_alone(text):
    sentence, *following = text.split("|")
    assert frame(sentence, following) == Framing(sentence)
