import pytest
from hypothesis import given
from hypothesis import strategies as st

from veridic.language.words import one_slip_apart
from veridic.library.index import Index
from veridic.records import Document, Sentence
from veridic.text.marks import contrasted, shared
from veridic.text.retrieval import retrieve
from veridic.text.subject import absent_subject, absent_time
from veridic.text.wording import with_capitals, with_typos_fixed


def document(title, text):
    return Document("", title, (Sentence(text, 0),))


@given(st.text("abc", min_size=2, max_size=5), st.text("abc", min_size=2, max_size=5))
def test_one_slip_agrees_with_listing_every_slip(typed, meant):
    cuts = [(meant[:place], meant[place:]) for place in range(len(meant) + 1)]
    slips = {head + letter + tail[skip:] for head, tail in cuts for letter in ("", *"abc") for skip in (0, 1)}
    slips |= {head + tail[1::-1] + tail[2:] for head, tail in cuts}
    assert one_slip_apart(typed, meant) == (typed in slips and typed != meant and typed[0] == meant[0])


def test_a_typo_is_fixed_but_another_real_name_is_not():
    library = Index.of([document("Mills", "The Harlow mill is in Boston.")])
    assert with_typos_fixed("Harlwo is in Bolton.", library, {"bolton"}.__contains__) == "Harlow is in Bolton."


def test_capitals_and_accents_come_from_the_library():
    passages = [document("Café Otley", "It is run by Zoë Marsh, near the marsh.")]
    assert with_capitals("zoe marsh runs cafe otley", passages, lambda word: True) == "Zoë Marsh runs Café Otley"


@pytest.mark.parametrize(
    ("claim", "title", "text", "absent"),
    [
        ("The Otley X5 weighs 9 kg.", "Otley X2", "It weighs 7 kg.", "Otley X5"),
        ("Mira Voss was born in Oslo.", "Staff", "Jon Voss was born in Lima.", "Mira Voss"),
        ("Mira Voss was born in Oslo.", "Staff", "Voss was born in Lima.", None),
        ("Tim Voss was born in Oslo.", "Staff", "Timothy Jon Voss was born in Lima.", None),
        ("Setting: depth; Default: 3.", "Limits", "The depth is 3 by default.", None),
        ("Nokia was founded in Leeds.", "Otley Mill", "It was founded in Leeds.", "Nokia"),
        ("Mira Voss directed Night Mill.", "Night Mill (film)", "It was directed by Ana Pell.", None),
        ("Heavy rain floods mills.", "Mills", "Downpours flood mills.", None),
    ],
)
def test_another_subject(claim, title, text, absent):
    assert absent_subject(claim, retrieve(text, Index.of([document(title, text)]), 1)) == absent


@pytest.mark.parametrize(("year", "absent"), [(2019, "this figure in 2019"), (2024, None)])
def test_another_time(year, absent):
    found = retrieve("sales", Index.of([document("Report 2024", "Sales were $5 million.")]), 1)
    assert absent_time(f"Sales were $2 million in {year}.", found) == absent


@pytest.mark.parametrize(
    ("find", "claim", "quote", "expected"),
    [
        (shared, "The mill is red.", "Otley has a red mill.", (["mill", "red"], ["red mill"])),
        (contrasted, "The mill was built in Kent.", "The mill was built in Essex.", (["Kent"], ["Essex"])),
        (contrasted, "The mill grinds rye.", "The mill never grinds rye.", (["mill grinds rye"], ["never"])),
    ],
)
def test_marks(find, claim, quote, expected):
    spans = find(claim, quote) if find is shared else find(claim, quote, "")
    words = ([text[start:end] for start, end in each] for text, each in zip((claim, quote), spans, strict=True))
    assert tuple(words) == expected


def test_an_ordinary_sentence_gains_no_names():
    passages = [document("Notes", "Our ferry calls at Long and at Tern Island.")]
    claim = "The ferry takes long to reach tern island."
    assert with_capitals(claim, passages, lambda word: True) == "The ferry takes long to reach Tern Island."
