import json
import re
import sys
from datetime import date

import pytest

import veridic
from veridic.errors import LibraryError, ModelError
from veridic.graph import parsing
from veridic.graph.assertions import find_targets, read_assertions
from veridic.graph.checking import GraphChecker
from veridic.records import Claim, Effort, Rejected, Stance
from veridic.text.pipeline import Pipeline

OPEN = "not_enough_evidence"


@pytest.fixture(scope="module")
def pipeline():
    return Pipeline(Effort.BALANCED, None, None)


@pytest.fixture(scope="module")
def graph(pipeline):
    return GraphChecker(lambda: pipeline.engine)


@pytest.fixture
def check(pipeline, graph, curies):
    def run(text, library=curies):
        claims = [(Claim(text, 1), library.snapshot())]
        return graph(claims, pipeline(claims))[0]

    return run


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("Marie Curie was born in Warsaw.", "supported"),
        ("Maria Sklodowska is a native of Warsaw.", "supported"),
        ("Was Marie Curie born in Poland?", "supported"),
        ("marie curie was a chemist", "supported"),
        ("Marie Curie was born in Warsaw and died in Passy.", "supported"),
        ("Marie Curie was born in Warsaw in 1867.", "supported"),
        ("Marie Curie won the Nobel Prize in Physics in 1903.", "supported"),
        ("Marie Curie was not born in Lyon.", "supported"),
        ("Paris is the capital of France.", "supported"),
        ("Paris is in Texas.", "supported"),
        ("Norcast owns Velora.", "supported"),
        ("Lyon and Turin are twin cities.", "supported"),
        ("Collomb was the mayor of Lyon in 2010.", "supported"),
        ("The Eiffel Tower is over 300 metres tall.", "supported"),
        ("Lyon had a population of 415,000 in 1990.", "supported"),
        ("Marie Curie was born in Lyon.", "refuted"),
        ("Marie Curie died in Warsaw.", "refuted"),
        ("Marie Curie wasn't born in Warsaw.", "refuted"),
        ("Marie Curie was born in 1901.", "refuted"),
        ("Marie Curie was born in Warsaw and died in Lyon.", "refuted"),
        ("The capital of France is Lyon.", "refuted"),
        ("Gerard Collomb is the mayor of Lyon.", "refuted"),
        ("The Eiffel Tower is 120 m tall.", "refuted"),
        ("Marie Curie won the Copley Medal.", OPEN),
        ("Marie Curie did not win the Copley Medal.", OPEN),
        ("Marie Curie won the Nobel Prize in Physics in 1950.", OPEN),
        ("Marie Curie was born in Warsaw and was a spy.", OPEN),
        ("Marie Curie hated Warsaw.", OPEN),
        ("Marie Curie was born in Lyon or Warsaw.", OPEN),
        ("The father of Pierre Curie was born in Mulhouse.", OPEN),
        ("The mother of Pierre Curie was born in Paris.", OPEN),
        ("Velora owns Norcast.", OPEN),
        ("Lyon has a population of 415,000.", OPEN),
        ("Gerard Collomb is a senator.", OPEN),
        ("Gerard Collomb became the mayor of Lyon in 2010.", OPEN),
        ("The capital of France was Lyon.", OPEN),
        ("Paris Hilton lives in Texas.", OPEN),
    ],
)
def test_sentences(check, claim, verdict):
    assert check(claim).verdict == verdict


@pytest.fixture(scope="module")
def firms(tmp_path_factory):
    folder, library = tmp_path_factory.mktemp("firms"), veridic.Library.in_memory()
    (folder / "facts.csv").write_text(
        "Norcast,foundingLocation,Bergen\nNorcast,subOrganization,Velora\nNorcast,CFO,Ada Voss\n"
        "Bergen,country,Norway\nNorcast,has_office,Berlin\nVelora,DEPENDS_ON,Halden\nVelora,sued,Quill\nQuill,locatedIn,Oslo\n"
        "Night Tide,filming location,Oslo\nNight Tide,box office,$4 million\nNorcast,numberOfEmployees,4200\n"
        "P1,birthPlace,Berlin\nP1,birthDate,1950-01-02\nP2,livesIn,Bergen\n"
    )
    (folder / "names.tsv").write_text("P1\tJordan Lee\nP2\tJordan Lee\n")
    assert not library.add(facts=folder / "facts.csv", names=folder / "names.tsv").failed
    return library


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("Norcast was established in Bergen.", "supported"),
        ("Norcast was founded in Berlin.", "refuted"),
        ("Norcast is based in Bergen.", OPEN),
        ("Norcast is based in Berlin.", OPEN),
        ("Norcast is located in Norway.", OPEN),
        ("Night Tide is set in Oslo.", OPEN),
        ("Night Tide cost $4 million.", OPEN),
        ("Norcast has 40 employees.", "refuted"),
        ("Norcast has 40 employees in Berlin.", OPEN),
        ("Norcast will have 5,000 employees.", OPEN),
        ("Velora is a subsidiary of Norcast.", "supported"),
        ("Norcast is a subsidiary of Velora.", OPEN),
        ("Velora relies on Halden.", "supported"),
        ("Halden depends on Velora.", OPEN),
        ("Quill sued Velora.", OPEN),
        ("Ada Voss is the CFO of Norcast.", "supported"),
        ("The CFO of Norcast is Ada Voss.", "supported"),
        ("Norcast's CFO is Ada Voss.", "supported"),
        ("Ada Voss is the CEO of Norcast.", OPEN),
        ("Jordan Lee was born in Berlin.", "supported"),
        ("Jordan Lee was born in Oslo.", OPEN),
        ("Jordan Lee was born in 1985.", OPEN),
    ],
)
def test_near_relations_directions_roles_and_namesakes(check, firms, claim, verdict):
    result = check(claim, firms)
    assert result.verdict == verdict
    assert result.confidence < 0.9


def test_a_triple_is_refuted_by_id_but_not_by_a_name_that_two_share(graph, firms):
    triples = [("P1", "birthPlace", "Bergen"), ("Jordan Lee", "birthPlace", "Bergen"), ("P1", "birth place", "Berlin")]
    verdicts = [result.verdict for result in graph.check_triples(triples, firms.snapshot())]
    assert verdicts == ["refuted", OPEN, "supported"]


def test_two_relations_of_one_name_are_both_asked(graph, check, save):
    library = veridic.Library.in_memory()
    facts = save("a.csv", "Ada Voss,P19,Turin\nPiet Moor,place of birth,Bergen\n")
    library.add(facts=facts, names=save("n.tsv", "P19\tplace of birth\n"))
    triples = [("Ada Voss", "place of birth", "Turin"), ("Piet Moor", "P19", "Bergen")]
    assert {result.verdict for result in graph.check_triples(triples, library.snapshot())} == {"supported"}
    assert check("Ada Voss was born in Turin.", library).verdict == "supported"


def test_with_no_judge_the_order_of_the_names_still_counts(firms):
    claims = ["Velora sued Quill.", "Quill sued Velora.", "Velora was sued by Quill."]
    results = veridic.Checker(firms, effort="fast").check_many(claims)
    assert [result.verdict for result in results] == ["supported", OPEN, OPEN]


def test_a_fact_is_quoted_and_a_prediction_is_not(check):
    stated, missing = check("Gerard Collomb was a senator."), check("Marie Curie won the Copley Medal.")
    assert stated.evidence[0].text == "Gerard Collomb \u2013 position held \u2013 senator (from 1999 until 2017)"
    assert stated.evidence[0].source.endswith("facts.csv")
    assert 0 <= missing.probability <= 1
    assert "a prediction, not a record" in missing.reason
    assert {quote.stance for quote in missing.evidence} == {Stance.NEUTRAL}


def test_text_and_facts_give_one_result(check, pipeline, save):
    library = veridic.Library.in_memory()
    library.add(save("ada.md", "# Ada Voss\n\nAda Voss was born in Bergen. She died in Oslo. She played the cello."))
    library.add(facts=save("a.csv", "Ada Voss,born in,Turin\nAda Voss,died in,Oslo\nBo,born in,Bergen\n"))
    agreed, disputed = check("Ada Voss died in Oslo.", library), check("Ada Voss was born in Bergen.", library)
    assert (agreed.verdict, disputed.verdict) == ("supported", "disputed")
    assert {quote.source[-3:] for quote in agreed.evidence if quote.stance == Stance.SUPPORTS} == {".md", "csv"}
    assert [quote.stance for quote in disputed.evidence[:2]] == [Stance.SUPPORTS, Stance.REFUTES]
    claim = "Ada Voss played the cello."
    assert [check(claim, library)] == pipeline([(Claim(claim, 1), library.snapshot())])


def test_triples(graph, curies, example):
    expected = {
        ("Q1", "place of birth", "Warsaw"): "supported",
        ("marie curie", "Date of birth", "1867-11-07"): "supported",
        ("Paris", "located in", "Texas"): "supported",
        ("Q1", "place of birth", "Lyon"): "refuted",
        ("Q1", "date of birth", 1900): "refuted",
        ("Lyon", "mayor", "Gerard Collomb"): "refuted",
        ("Q1", "place of birth", "Poland"): OPEN,
        ("Q1", "award received", "Copley Medal"): OPEN,
        ("Q1", "place of birth", "Atlantis"): OPEN,
        ("Q1", "pet", "Warsaw"): OPEN,
    }
    *results, broken = graph.check_triples([*expected, ("Q1", "father")], curies.snapshot())
    assert [result.verdict for result in results] == list(expected.values())
    assert isinstance(broken, Rejected)
    assert [edge.entity for edge in results[6].paths[0].edges] == ["Warsaw", "Poland"]
    (then,) = graph.check_triples([("Lyon", "mayor", "Gerard Collomb")], curies.snapshot(as_of=date(2010, 1, 1)))
    assert then.verdict == "supported"
    with pytest.raises(LibraryError, match="no facts"):
        graph.check_triples([], example.snapshot())


def test_a_library_with_no_link_between_entities(graph, save):
    library = veridic.Library.in_memory()
    library.add(facts=save("a.csv", "Oslo,area,480 km2\nBergen,area,465 km2\n"))
    triples = [("Oslo", "area", "480 km2"), ("Oslo", "area", "20 square miles"), ("Oslo", "area", "Bergen")]
    assert [result.verdict for result in graph.check_triples(triples, library.snapshot())] == [
        "supported",
        "refuted",
        OPEN,
    ]


@pytest.fixture(scope="module", params=["names", "rules"])
def reader(request):
    return read_assertions if request.param == "names" else parsing.Parser()


@pytest.mark.parametrize(
    ("claim", "statements"),
    [
        ("Velora is not owned by Norcast.", ["not Velora is owned by Norcast."]),
        ("The capital of France is Paris.", ["The capital of France is Paris."]),
        ("Lyon and Paris are in France.", ["Lyon are in France.", "Paris are in France."]),
        ("Marie Curie lived in Paris and Warsaw.", ["Marie Curie lived in Paris.", "Marie Curie lived in Warsaw."]),
        (
            "Pierre Curie was born in Paris and died in Lyon.",
            ["Pierre Curie was born in Paris.", "Pierre Curie died in Lyon."],
        ),
    ],
)
def test_both_readers_split_a_sentence_alike(reader, curies, claim, statements):
    found = reader(claim, find_targets(claim, curies.snapshot().facts))
    assert ["not " * each.is_negated + each.statement for each in found] == statements


def test_a_missing_parser_model_names_its_command(monkeypatch):
    monkeypatch.setattr(parsing, "MODEL", "en_absent")
    with pytest.raises(ModelError, match=re.escape(f"{sys.executable} -m spacy download en_absent")):
        parsing.Parser()


def test_the_command_checks_triples_and_parsed_sentences(command, save):
    facts = save("facts.tsv", "Ada Voss\tplace of birth\tLyon\nPiet Moor\tplace of birth\tBergen\n")
    assert command("add", "--facts", facts).returncode == 0
    run = command("check", "--triples", "-", "--json", input="Ada Voss\tplace of birth\tLyon\n")
    assert json.loads(run.stdout)["verdict"] == "supported", run.stderr
    assert command("check", "--parser", "Piet Moor was born in Bergen.").stdout.startswith("SUPPORTED")
