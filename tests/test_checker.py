from datetime import date

import pytest

from veridic import Checker, Claim, Library, Rejected
from veridic.errors import ClaimError

CASES = {
    "Marram Line operates the Tern Island Ferry.": "supported",
    "Cars are carried on the Tern Island Ferry.": "refuted",
    "The Tern Island Ferry has a bar.": "not_enough_evidence",
    # Another subject, worded like the evidence.
    "The Seal Island Ferry carries up to 90 passengers.": "not_enough_evidence",
    "The Golden Gate Bridge was built in 1937.": "not_enough_evidence",
    # Figures.
    "The Tern Island Ferry's crossing takes less than an hour.": "supported",
    "The Tern Island Ferry's crossing takes two hours.": "refuted",
    "Gannet Point Lighthouse is about 112 feet tall.": "supported",
    "Gannet Point Lighthouse is 43 metres tall.": "refuted",
    "About 5,000 pairs of puffins nested on Tern Island in 1990.": "not_enough_evidence",
    # Context.
    "The Tern Island Ferry stops running in winter.": "refuted",
    "Marram Line will add a night sailing.": "not_enough_evidence",
    "Marram Line will not add a night sailing.": "not_enough_evidence",
    "Gannet Point Lighthouse was built in 1868.": "disputed",
    # As people type.
    "gannet point lighthouse is 43 metres tall": "refuted",
    "Ganet Point Lighthouse is 34 metres tall.": "supported",
    "Is Gannet Point Lighthouse 34 metres tall?": "supported",
}


def checker_of(save, files, **settings):
    library = Library.in_memory()
    assert not library.add(*(save(name, text) for name, text in files.items())).failed
    return Checker(library, **settings)


def marked(text, marks):
    return [text[start:end] for start, end in marks]


@pytest.mark.parametrize(("claim", "verdict"), CASES.items())
def test_verdicts(checker, claim, verdict):
    assert checker.check(claim).verdict == verdict


def test_a_refutation_names_marks_and_cites_both_values(checker):
    result = checker.check("The Tern Island Ferry's crossing takes two hours.")
    quote = result.evidence[0]
    assert result.reason == "The claim says two hours; the source says 50 minutes."
    assert (quote.title, quote.section, quote.date) == ("Tern Island Ferry", "The crossing", "2026-04-01")
    assert (quote.text, quote.stance) == ("The crossing takes 50 minutes.", "refutes")
    assert (marked(result.claim, result.marks), marked(quote.text, quote.marks)) == (["two hours"], ["50 minutes"])


def test_an_abstention_says_what_is_missing(checker):
    assert "Golden Gate Bridge" in checker.check("The Golden Gate Bridge was built in 1937.").reason
    silent = checker.check("The Tern Island Ferry has a bar.")
    assert "nothing that settles this point" in silent.reason
    assert {evidence.stance for evidence in silent.evidence} == {"neutral"}


def test_a_dispute_quotes_both_sides(checker):
    evidence = checker.check("Gannet Point Lighthouse was built in 1868.").evidence
    assert {quote.stance: "1868" in quote.text for quote in evidence[:2]} == {"supports": True, "refutes": False}


def test_a_result_does_not_depend_on_its_batch(checker):
    claims = [Claim(text, 1) for text in CASES] * 3
    assert list(checker.check_many(claims)) == [checker.check(claim) for claim in claims]


def test_bad_claims_keep_their_place(checker):
    claims = [
        "Tern Island has puffins.",
        " ",
        "La traversée dure une heure et les chiens sont admis.",
        None,
        "x " * 600,
        "x;" * 400,
    ]
    first, *rest = checker.check_many(claims)
    assert first.verdict == "supported"
    assert [(type(row), row.id) for row in rest] == [(Rejected, number) for number in (2, 3, 4, 5, 6)]
    for row, cause in zip(rest, ("empty", "English", "not text", "limit", "symbols"), strict=True):
        assert cause in row.error


def test_one_bad_claim_raises(checker):
    with pytest.raises(ClaimError, match="open question"):
        checker.check("Who runs the ferry?")


def test_the_newer_version_wins_until_a_date_rules_it_out(save):
    version = "---\ntitle: Otley Gym\ndate: {}\n---\nA day pass at Otley Gym costs ${}."
    files = {"old.md": version.format("2023-01-10", 12), "new.md": version.format("2025-02-01", 15)}
    claim = "A day pass at Otley Gym costs $12."
    result = checker_of(save, files).check(claim)
    assert result.verdict == "refuted"
    assert [(quote.date, quote.stance) for quote in result.evidence] == [
        ("2025-02-01", "refutes"),
        ("2023-01-10", "supports"),
    ]
    assert checker_of(save, files, as_of=date(2024, 1, 1)).check(claim).verdict == "supported"
    assert checker_of(save, files, source="old.md").check(claim).verdict == "supported"


def test_facts_in_two_documents(save):
    checker = checker_of(
        save,
        {
            "ash.md": "# Ash Canoe\nThe Ash Canoe is made at the Rook Yard. It weighs 22 kg.",
            "elm.md": "# Elm Canoe\nThe Elm Canoe seats three. It weighs 70 lb.",
            "yard.md": "# Rook Yard\nThe Rook Yard is a boatyard in Dundee.",
        },
    )
    for claim, verdict, titles in [
        ("The Ash Canoe is made in Dundee.", "supported", {"Ash Canoe", "Rook Yard"}),
        ("The Ash Canoe is heavier than the Elm Canoe.", "refuted", {"Ash Canoe", "Elm Canoe"}),
        ("The Ash Canoe is lighter than the Elm Canoe.", "supported", {"Ash Canoe", "Elm Canoe"}),
    ]:
        result = checker.check(claim)
        assert (result.verdict, {e.title for e in result.evidence if e.stance != "neutral"}) == (verdict, titles)


def test_a_denial_in_unusual_words(save):
    text = "Many riders worry that the Otley bus gives you headaches. It can't: the bus has no engine fumes."
    assert checker_of(save, {"bus.txt": text}).check("The Otley bus gives you headaches.").verdict == "refuted"


def test_a_myth_does_not_support_every_negative_claim(save):
    text = "# Otley Club\nMyth: Otley Club once refused to admit women.\n\nOtley Club hosts a regatta every June."
    assert checker_of(save, {"club.md": text}).check("Otley Club does not host a regatta.").verdict == "refuted"


def test_a_unit_in_a_tables_header(save):
    checker = checker_of(save, {"routes.csv": "Route,Distance (km)\nKelp Line,16\nSand Line,42\n"})
    assert checker.check("The Kelp Line covers a distance of 42 km.").verdict == "refuted"
    assert checker.check("The Kelp Line covers a distance of 16 km.").verdict == "supported"


def test_a_pronoun_belongs_to_the_person_before_it(save):
    staff = "Staff\n\nMira Voss leads the lab. She was born in Oslo. Ana Pell runs the shop. She was born in Lima."
    checker = checker_of(save, {"staff.txt": staff})
    assert checker.check("Ana Pell was born in Lima.").verdict == "supported"
    assert checker.check("Ana Pell was born in Oslo.").verdict != "supported"


@pytest.mark.parametrize("filler", ["Sheep graze on the hill. ", "and sheep graze on the hill "])
def test_the_end_of_a_long_page_or_sentence_is_found(save, filler):
    checker = checker_of(save, {"farm.txt": filler * 3000 + "the Otley windmill is painted green."})
    result = checker.check("The Otley windmill is green.")
    assert result.verdict == "supported"
    assert "painted green" in result.evidence[0].text
