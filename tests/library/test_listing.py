from hypothesis import given, settings
from hypothesis import strategies as st
from tantivy import Occur, Query

from veridic.library.entries import stored_passage
from veridic.library.index import Index, Snapshot, terms
from veridic.library.listing import Listing
from veridic.library.schema import exactly
from veridic.records import Document, Sentence

WORDS = ["mill", "mills", "Café", "oak", "the", "wheel", "7"]
TEXTS = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join)


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from(WORDS), TEXTS), max_size=6), TEXTS, st.integers(1, 7))
def test_a_listing_answers_as_an_index_does(pages, claim, limit):
    documents = [Document("a.md", title, (Sentence(text, n),)) for n, (title, text) in enumerate(pages)]
    listing, indexed = Listing(documents), Index.of(documents).searcher
    weights = [("words", term, float(len(term))) for term in sorted(set(terms(claim)))] + [("name", "cafe", 0.5)]
    clauses = [(Occur.Should, Query.const_score_query(exactly(field, term), weight)) for field, term, weight in weights]
    best = indexed.best(Query.boolean_query(clauses), limit)
    expected = [(score, stored_passage(indexed.record(address))) for score, address in best]
    assert [(hit.score, hit.passage) for hit in listing.weighed(weights, limit)] == expected
    assert all(listing.frequency(field, term) == indexed.frequency(field, term) for field, term, _ in weights)


def test_it_is_indexed_only_for_a_search_that_needs_it():
    listing = Listing([Document("a.md", "Harlow", (Sentence("It is a mill.", 0),))])
    snapshot = Snapshot(listing)
    assert snapshot.has_title("harlow") and snapshot.has_term("mill") and not snapshot.has_reviews
    assert "_searcher" not in vars(listing)
    assert [hit.passage.title for hit in snapshot.search_near("harlaw")] == ["Harlow"]
