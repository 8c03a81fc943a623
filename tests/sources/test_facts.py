import gzip
import json

import pytest

from veridic.errors import SourceError
from veridic.sources.facts import Role, holds_graph, read_statements
from veridic.sources.statements import ENDED, TAKES_ONE, UNIT, Fact, Name, date_value


def read(path, role=Role.FACTS):
    return list(read_statements(path, role))


def snak(kind, value, **more):
    return {"snaktype": "value", "datavalue": {"type": kind, "value": value}, **more}


def item(number):
    return snak("wikibase-entityid", {"entity-type": "item", "numeric-id": number})


def time(iso, precision=11):
    return snak("time", {"time": f"+{iso}T00:00:00Z", "precision": precision})


ENTITY = {
    "type": "item",
    "id": "Q1",
    "labels": {"fr": {"value": "Ada la Grande"}, "en": {"value": "Ada Voss"}},
    "aliases": {"en": [{"value": "A. Voss"}]},
    "claims": {
        "P19": [{"mainsnak": item(2), "rank": "normal"}, {"mainsnak": item(3), "rank": "deprecated"}],
        "P39": [
            {"mainsnak": item(4), "qualifiers": {"P580": [time("2001-01-01", 9)], "P582": [time("2005-03-02")]}},
            {"mainsnak": item(5), "qualifiers": {"P582": [{"snaktype": "somevalue"}]}},
        ],
        "P569": [{"mainsnak": time("1950-06-01", 10)}],
        "P2048": [{"mainsnak": snak("quantity", {"amount": "+1.7", "unit": "http://www.wikidata.org/entity/Q11573"})}],
        "P214": [{"mainsnak": snak("string", "113230702", datatype="external-id")}],
        "P40": [{"mainsnak": {"snaktype": "novalue"}}],
    },
}
STATEMENTS = [
    Name("Q1", "Ada Voss"),
    Name("Q1", "A. Voss", True),
    Fact("Q1", "P19", "Q2"),
    Fact("Q1", "P39", "Q4", 20010000, 20050302),
    Fact("Q1", "P39", "Q5", 0, ENDED),
    Fact("Q1", "P569", '"June 1950'),
    Fact("Q1", "P2048", f'"1.7{UNIT}Q11573'),
]
TURTLE = """
@prefix wd: <http://www.wikidata.org/entity/> . @prefix s: <http://www.wikidata.org/entity/statement/> .
@prefix wdt: <http://www.wikidata.org/prop/direct/> . @prefix p: <http://www.wikidata.org/prop/> .
@prefix ps: <http://www.wikidata.org/prop/statement/> . @prefix pq: <http://www.wikidata.org/prop/qualifier/> .
@prefix psv: <http://www.wikidata.org/prop/statement/value/> . @prefix v: <http://www.wikidata.org/value/> .
@prefix wikibase: <http://wikiba.se/ontology#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
wd:Q1 a wikibase:Item ; <http://www.w3.org/2000/01/rdf-schema#label> "Ada la Grande"@fr, "Ada Voss"@en ;
  <http://www.w3.org/2004/02/skos/core#altLabel> "A. Voss"@en ;
  wdt:P19 wd:Q2 ; wdt:P39 wd:Q4 ; wdt:P214 "113230702" ; wdt:P569 "1950-06-01T00:00:00Z"^^xsd:dateTime ;
  p:P19 s:a, s:b ; p:P39 s:c, s:d ; p:P2048 s:e .
s:a ps:P19 wd:Q2 . s:b ps:P19 wd:Q3 ; wikibase:rank wikibase:DeprecatedRank .
s:c ps:P39 wd:Q4 ; pq:P580 "2001-01-01T00:00:00Z"^^xsd:dateTime ; pq:P582 "2005-03-02T00:00:00Z"^^xsd:dateTime .
s:d ps:P39 wd:Q5 ; pq:P582 [] .
s:e ps:P2048 "+1.7"^^xsd:decimal ; psv:P2048 v:h . v:h wikibase:quantityUnit wd:Q11573 .
"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("dump.json", f"[\n{json.dumps(ENTITY)},\n]\n"),
        ("dump.json.gz", gzip.compress(f"[\r\n{json.dumps(ENTITY)}\r\n]".encode("utf-16"))),
        ("lines.jsonl", json.dumps(ENTITY)),
        ("laid-out.json", json.dumps([ENTITY], indent=2)),
        ("Q1.json", json.dumps({"entities": {"Q1": ENTITY}}, indent=2)),
        ("dump.ttl", TURTLE),
        ("marked.ttl", TURTLE.encode("utf-8-sig")),
    ],
)
def test_every_form_of_wikidata_gives_the_same_statements(save, name, content):
    path = save(name, content)
    assert holds_graph(path)
    assert read(path) == STATEMENTS


def test_other_json_is_no_graph(save):
    assert not holds_graph(save("review.json", '{"@type": "ClaimReview", "claimReviewed": "Q1 is an item"}'))
    assert not holds_graph(save("stock.jsonl", '{"type": "item", "id": "K2", "text": "It weighs 2 kg."}'))


def test_plain_rdf(save):
    lines = [
        '<urn:x/Ada> <urn:x/born> "1950-06-01"^^<http://www.w3.org/2001/XMLSchema#date> .',
        "<urn:x/born> <urn:x/type> <http://www.w3.org/2002/07/owl#FunctionalProperty> .",
    ]
    assert read(save("a.nt", "\n".join(lines))) == [
        Fact("urn:x/Ada", "urn:x/born", '"1 June 1950'),
        Fact("urn:x/born", TAKES_ONE, '"'),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Ada Voss\tborn in\tOslo, Norway\nAda Voss\theight\t1.7 m\n",
        "Ada\xa0Voss\tborn in\tOslo, Norway\nAda Voss\theight\t1.7 m\n",
        'Ada Voss,born in,"Oslo, Norway"\r\n\r\nAda Voss,height,1.7 m',
        "Our facts;;\nObject;Subject;Predicate\nOslo, Norway;Ada Voss;born in\n1.7 m;Ada Voss;height\n",
    ],
)
def test_tables_with_and_without_a_header(save, content):
    expected = [Fact("Ada Voss", "born in", "Oslo, Norway"), Fact("Ada Voss", "height", '"1.7 m')]
    assert read(save("facts.csv", content)) == expected


def test_numbers_are_ids_where_heads_are_numbers(save):
    assert read(save("a.txt", "1 0 2\n2 0 3\n")) == [Fact("1", "0", "2"), Fact("2", "0", "3")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Q1\tAda's\nQ2\t\nQ1\tVoss\n"),
        ("a.tsv", "node1\tlabel\tnode2\nQ1\tlabel\t'Ada\\'s'@en\nQ1\tlabel\t'Elle'@fr\nQ1\talias\t'Voss'@en\n"),
        ("a.csv", "id,label,aliases\nQ1,Ada's,Voss\n"),
        ("a.json", '{"Q1": {"label": "Ada\'s", "aliases": ["Voss"]}}'),
    ],
)
def test_names(save, name, content):
    assert [each[:2] for each in read(save(name, content), Role.NAMES)] == [("Q1", "Ada's"), ("Q1", "Voss")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.tsv", "a\tb\tc\na\tb\tc\na\tb\n", "line 3 has no tail"),
        ("a.csv", "a,b,c\na,b,Oslo, Norway\n", "line 2 has 4 cells"),
        ("a.csv", "head,relation,tail,end\na,b,c,1/2/2020\n", "line 2 has '1/2/2020' for its end"),
        ("a.csv", "head,relation,tail,start\na,b,c,18435\n", "line 2 has '18435' for its start"),
        ("a.nt", "<urn:a> <urn:b> <urn:c> .\n<urn:a> oops .\n", "line 2"),
        ("a.json", f"[\n{json.dumps(ENTITY)},\n{json.dumps(ENTITY)[:50]}", "line 3 is not valid JSON"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(save, name, content, cause):
    with pytest.raises(SourceError, match=cause):
        read(save(name, content))


def test_a_date_is_no_more_exact_than_it_is_known():
    worded = [date_value("+1900-01-01T00:00:00Z", precision)[1:] for precision in (11, 10, 9, 8, 7)]
    assert worded == ["1 January 1900", "January 1900", "1900", "the 1900s", "the 19th century"]
    assert date_value("-0044-03-15T00:00:00Z") == '"15 March 44 BC'


def test_a_period_may_be_dated_as_a_spreadsheet_saves_it_but_is_never_guessed(save):
    def facts(start):
        return list(read_statements(save("a.csv", f"head,relation,tail,start\na,b,c,{start}\n"), Role.FACTS))

    assert facts("14/03/2019") == facts("14 Mar 2019") == facts("2019-03-14")
    with pytest.raises(SourceError, match="line 2 has '04/03/2019'"):
        facts("04/03/2019")
