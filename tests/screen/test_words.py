import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veridic.screen.furniture import without_markup, without_notices
from veridic.screen.outlets import Outlets, site_of
from veridic.screen.windows import WINDOW_TOKENS, spread_windows
from veridic.screen.words import read_words
from veridic.sources.articles import Article

OUTLETS = Outlets(["harlowesentinel.com", "time.com"])


def words(text, **details):
    return read_words(Article(text, **details), OUTLETS).body.texts


@pytest.mark.parametrize(
    "text",
    [
        "LONDON (Reuters) - The mill shut.",
        "(Reuters) - LONDON \u2014 The mill shut.",
        "DAYTON, Ohio\u2014The mill shut.",
        "Oslo (Fjord Wire) - The mill shut.",
        "The mill shut. https://example.com/a?b=1 @miller",
        "The mill shut. The Harlowe Sentinel.",
        "The mill shut. Example.com",
        "The mill shut. Pellow Post",
    ],
)
def test_the_outlet_is_hidden(text):
    assert words(text, url="https://www.pellowpost.org/mill") == ["the", "mill", "shut", "."]


def test_ordinary_words_are_not_taken_for_outlets():
    assert words("Time for the fox (a cub) and onion") == ["time", "for", "the", "fox", "a", "cub", "and", "onion"]


def test_a_scrapers_punctuation_makes_no_difference():
    assert (
        words("\u201cIt\u2019s shut\u201d \u2014 he said")
        == words('"It\'s shut" - he said')
        == words("It s shut he said")
    )


@pytest.mark.parametrize(
    "text",
    [
        '<div class="a b"><p>The caf&eacute;&#8217;s mill<br/>shut&nbsp;<a href="/x">today</a>.</p></div>',
        "<style>p > a {color: red}</style>The café's mill <!-- a > b -->shut today.<script>if (a<b) ad()</script>",
        "The café's mill\nADVERTISEMENT\nshut today.\r\nRead more \u00bb\r\n\u00a9 2026 Fjord Ledger.",
        "<p>The café's mill shut today.</p><p>The post Mill shuts appeared first on Fjord Ledger.</p>",
        "The café's mill shut today.\n\nVoice of the Fjord\n",
    ],
)
def test_markup_and_a_pages_notices_are_not_read(text):
    assert words(text) == ["the", "cafés", "mill", "shut", "today", "."]


def test_prose_is_not_taken_for_markup_or_a_notice():
    text = "If a < b and c > d read more\nCopyright law is old\nSaid Ada Voss."
    assert words(text) == [*re.findall(r"\w+", text.lower()), "."]


def test_shouting_is_kept():
    assert words("a TOTAL sham") != words("a total sham")


@given(st.text() | st.text("AB (c).-\u2014'\n@") | st.text("<>/p&#;39lt \n"))
def test_hiding_keeps_offsets(text):
    assert len(without_notices(without_markup(text))) == len(text)
    assert len(OUTLETS.hide_in_text(text, "ab.com")) == len(OUTLETS.hide_in_title(text)) == len(text)


def test_a_site_is_its_host():
    assert {site_of("https://WWW.Example.com:80/a?b"), site_of("example.com")} == {"example.com"}


@given(st.integers(1, 20_000))
def test_windows_run_from_start_to_end(length):
    windows = spread_windows(length)
    assert (windows[0][0], windows[-1][1]) == (0, length)
    assert all(0 < end - start <= WINDOW_TOKENS for start, end in windows)
    assert length > 3000 or sum(end - start for start, end in windows) == length
