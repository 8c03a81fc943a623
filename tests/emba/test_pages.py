from hypothesis import given
from hypothesis import strategies as st

from veridic.emba.model import SHIPPED
from veridic.emba.pages import CAP, PAGES, capped, linked_sentences, shown
from veridic.emba.words import WORDS, Lexicon, Titled
from veridic.library.index import Index
from veridic.records import Document, Sentence
from veridic.runtime.tokeniser import read_tokeniser
from veridic.text.retrieval import Candidate


def page(title, *texts):
    return Document("pages", title, tuple(Sentence(text, line) for line, text in enumerate(texts)), title)


def test_five_pages_are_read_and_the_linked_one_is_first():
    others = [page(f"Farm {number}", "It sells oak, mill wheels and wheat.") for number in range(9)]
    found = linked_sentences("Oak Mill grinds wheat.", Index.of([*others, page("Oak Mill", "It is red.")]))
    assert found[0].document.title == "Oak Mill"
    assert len({candidate.document.title for candidate in found}) == PAGES


def test_a_claim_that_names_no_title_still_finds_pages():
    (found,) = linked_sentences(
        "Dogs are welcome.", Index.of([page("Rules", "Dogs may come."), page("Fares", "Free.")])
    )
    assert shown(found) == Titled("Rules: Dogs may come.", "Rules")


def test_evidence_at_the_end_of_a_long_page_is_inside_the_cap():
    filler = [f"Field {number} was sown with barley in the spring of that year." for number in range(600)]
    library = Index.of([page("Oak Mill", *filler, "A flood destroyed its wheel.")])
    found = linked_sentences("A flood destroyed the wheel of Oak Mill.", library)
    assert len(capped(found)) < len(found)
    assert capped(found)[0].sentence.line == 600


@given(st.lists(st.integers(1, CAP + 100), min_size=1, max_size=12))
def test_the_cap_keeps_whole_sentences_in_order_and_leaves_out_none_that_fits(sizes):
    ranked = [Candidate(page(""), Sentence("", 0), "word " * size, 0, 0, "") for size in sizes]
    kept = capped(ranked)
    total = sum(len(WORDS.findall(candidate.text)) for candidate in kept)
    assert kept[0] is ranked[0]
    assert kept == [candidate for candidate in ranked if candidate in kept]
    assert total <= CAP or len(kept) == 1
    assert all(total + size > CAP for candidate, size in zip(ranked, sizes, strict=True) if candidate not in kept)


def test_words_are_marked_as_the_claims_and_as_the_titles():
    claim, sentence = (
        "The mill ground 1,200 sacks.",
        Titled("Oak Mill: The sack count was 1200, not 1.200.", "Oak Mill"),
    )
    lexicon = Lexicon([claim, sentence.text], read_tokeniser(SHIPPED))
    encoded = lexicon.encode(claim, [sentence])
    roles = {lexicon.words[row]: role for row, role in zip(encoded.pages, encoded.roles, strict=True)}
    assert {word: role for word, role in roles.items() if role} == {"Oak": 2, "Mill": 3, "sack": 1, "1200": 1}
