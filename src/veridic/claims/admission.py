"""Turns away what would be judged badly, with the reason."""

from veridic.language.english import is_english
from veridic.language.questions import is_open_question
from veridic.language.sentences import tidy
from veridic.language.words import WORD
from veridic.records import Claim, Rejected

LONGEST = 1000  # characters: several times a long sentence


def admit(given: str | Claim | Rejected, number: int) -> Claim | Rejected:
    """A claim with no id of its own takes its number in the batch."""
    if isinstance(given, Rejected):
        return given
    claim = given if isinstance(given, Claim) else Claim(given)
    text, claim_id = claim.text, number if claim.id is None else claim.id
    if not isinstance(text, str):
        return Rejected(claim_id, None, f"The claim is {type(text).__name__}, not text. Write it as a sentence.")
    if len(text) > LONGEST:
        error = f"The claim has {len(text):,} characters, and the limit is {LONGEST:,}. Check its sentences one by one."
    elif not WORD.search(text := tidy(text)):
        error = 'The claim is empty. Give a sentence, such as "The bridge opened in 1932."'
    elif not is_english(text):
        error = "The claim does not seem to be in English, the only language that Veridic's models know. Translate it."
    elif is_open_question(text):
        error = "This is an open question, which has no verdict. State the answer that you want checked."
    else:
        return Claim(text, claim_id, claim.topic)
    return Rejected(claim_id, text, error)
