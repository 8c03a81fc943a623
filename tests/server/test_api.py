import json
from threading import Event

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

import veridic
from veridic.cli.check import EXAMPLE
from veridic.reports.json_lines import json_line
from veridic.server.bodies import FILE_BYTES, JSON_BYTES

CLAIM = "The crossing takes 35 minutes."
ARTICLE = f"# Tern Island\n\n{CLAIM} Tern Island covers 310 hectares. Is it worth the trip?\n"


def rows(response):
    assert response.status_code == 200, response.text
    found = [json.loads(line) for line in response.text.splitlines()]
    assert len(found) == int(response.headers["Veridic-Lines"])
    return found


def test_a_document_streams_the_lines_of_the_command(api, command, save):
    printed = command("check", "--file", save("day.md", ARTICLE), "--example", "--effort", "fast", "--json").stdout
    streamed = api.post("/v1/documents", json={"text": ARTICLE})
    assert streamed.text == printed
    assert [row["verdict"] for row in rows(streamed)] == ["refuted", "supported"]
    assert api.post("/v1/documents/file", params={"name": "day.md"}, content=ARTICLE.encode("utf-16")).text == printed


def test_a_claim_has_the_result_that_python_gives(api, example):
    expected = veridic.Checker(example, effort="fast").check(CLAIM)
    assert api.post("/v1/check", json={"claim": CLAIM}).text == json_line(expected)
    assert expected.verdict == "refuted"


def test_the_page_sends_each_claim_with_its_topic_and_gets_the_documents_results(api):
    article = {"text": f"{ARTICLE}\nTern Island has a lighthouse. Tern Island has no roads."}
    entries = api.post("/page/text", json=article).json()["entries"]
    claims = [{"claim": entry["result"]["claim"], "topic": entry["topic"]} for entry in entries]
    assert claims[0]["topic"] == "Tern Island"
    whole = rows(api.post("/v1/documents", json=article))
    singly = rows(api.post("/v1/claims", json={"claims": claims}))
    assert [row["evidence"] for row in singly] == [row["evidence"] for row in whole]


def test_a_whole_report_names_the_file_as_its_sender_did(api):
    query = {"name": "a/b.html", "stream": False}
    report = api.post("/v1/documents/file", params=query, content=f"<p>{CLAIM}</p>").json()
    assert (report["source"], report["verdict"], report["text"]) == ("a/b.html", "refuted", CLAIM)


def test_a_claim_that_cannot_be_checked_keeps_its_place(api):
    found = rows(api.post("/v1/claims", json={"claims": ["", {"claim": CLAIM, "id": "mine"}]}))
    assert [(row["id"], "error" in row) for row in found] == [(1, True), ("mine", False)]


def test_an_answer_is_checked_against_its_own_sources_as_python_does(api, models):
    answer = veridic.Answer(CLAIM, [{"text": "The crossing takes 35 minutes by boat.", "title": "Timetable"}])
    response = api.post("/v1/answers", json={"answer": answer.text, "sources": answer.sources})
    assert response.text == json_line(next(models.check_answers([answer])))
    assert response.json()["verdict"] == "supported"
    assert api.post("/v1/answers", json={"answer": CLAIM}).json()["verdict"] == "refuted"
    assert api.post("/v1/answers", json={"answer": CLAIM, "sources": []}).json()["verdict"] == "not_enough_evidence"


def test_screening_gives_a_row_for_each_article(api, news, save):
    expected = list(veridic.Screener().screen_files(save("news.csv", news)))
    from_file = rows(api.post("/v1/screen/file", params={"name": "news.csv"}, content=news))
    articles = [{"text": each.article.text, "title": each.article.title} for each in expected]
    for found in (from_file, rows(api.post("/v1/screen", json={"articles": articles}))):
        assert [(row["id"], row["reliability"]) for row in found] == [(s.id, s.reliability) for s in expected]
    assert [(row["source"], row["status"]) for row in from_file[1:]] == [
        ("news.csv", "screened"),
        ("news.csv", "too_short"),
    ]


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("check", '{"claim": " "}', "empty"),
        ("check", '{"claim": "\\ud800 is half a character."}', "body.claim"),
        ("check", json.dumps({"claim": "word " * 300}), "limit is 1,000"),
        ("check", '{"claim": ', "JSON decode error"),
        ("answers", '{"answer": "It is red.", "context": "It is blue."}', "body.context"),
        ("documents", '{"text": "It is red.", "date": "01/02/2024"}', "single reading"),
        ("check", json.dumps(dict.fromkeys(map(str, range(17)), 0)), "17 fields, and takes only claim, id"),
        pytest.param("claims", json.dumps({"claims": [""] * 10_001}), "Send it in parts", id="too-many"),
        ("documents/file?name=a.pdf", "not a PDF", "a.pdf "),
    ],
)
def test_bad_input_is_explained(api, route, body, cause):
    response = api.post(f"/v1/{route}", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 422
    assert cause in response.json()["error"]
    assert "veridic-" not in response.text


def test_a_form_in_place_of_json_is_told_the_remedy(api):
    assert "Content-Type: application/json" in api.post("/v1/check", data={"claim": CLAIM}).json()["error"]


def test_a_path_or_an_address_is_only_text(api, serve, save):
    secret = save("secret.txt", "The vault code is 4471.")
    other = serve(token="x" * 16)
    for place in (str(secret), f"{other.address}/"):
        report = api.post("/v1/documents", params={"stream": False}, json={"text": place}).json()
        assert report["text"] == place
        assert api.post("/v1/documents/file", params={"name": place}).status_code == 422
    assert api.post("/v1/documents", json={"path": str(secret)}).status_code == 422


@pytest.mark.parametrize(("route", "limit"), [("check", JSON_BYTES), ("documents/file?name=a.txt", FILE_BYTES)])
@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_over_the_limit_is_refused(api, route, limit, is_chunked):
    body = b" " * (limit + 1)
    response = api.post(f"/v1/{route}", content=iter([body]) if is_chunked else body)
    assert response.status_code == 413
    assert f"{limit:,}" in response.json()["error"]


class Slow:
    """The real checker, which stops at a claim about puffins until it is released."""

    def __init__(self, checker):
        self._checker, self.reached, self.release = checker, Event(), Event()
        self.outline = checker.outline

    def check_questions(self, questions):
        if any("puffins" in claim.text for claim, _ in questions):
            self.reached.set()
            self.release.wait(60)
        return self._checker.check_questions(questions)


def test_a_document_streams_and_neither_holds_up_a_claim_nor_overfills_the_queue(serve, example, models):
    slow = Slow(models)
    client = serve(example, slow, queue=2)
    text = f"{CLAIM} " * 4 + "About 12,000 pairs of puffins nested on Tern Island in 2025. " * 20
    with client.stream("POST", "/v1/documents", json={"text": text}) as first:
        lines = first.iter_lines()
        assert json.loads(next(lines))["verdict"] == "refuted"
        assert slow.reached.wait(60)
        assert client.post("/v1/check", json={"claim": CLAIM}).json()["verdict"] == "refuted"
        with client.stream("POST", "/v1/claims", json={"claims": ["There are puffins."]}):
            refused = client.post("/v1/check", json={"claim": CLAIM})
            assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
            assert client.get("/v1/health").json()["status"] == "ok"
            slow.release.set()
        assert len(list(lines)) == 23
    assert client.post("/v1/check", json={"claim": CLAIM}).status_code == 200


def test_a_fault_is_logged_without_the_claim(serve, example, caplog):
    class Broken:
        def check_questions(self, questions):
            raise KeyError(questions[0][0].text)

    response = serve(example, Broken()).post("/v1/check", json={"claim": CLAIM})
    assert response.status_code == 500
    assert "KeyError" in caplog.text
    assert "crossing" not in caplog.text + response.text


def test_the_api_keeps_to_its_description(serve):
    library = veridic.Library.in_memory()
    library.add(EXAMPLE)
    client = serve(library)
    schema = schemathesis.openapi.from_dict(client.get("/openapi.json").json())
    schema.validate()

    @given(st.data())
    @settings(max_examples=15, suppress_health_check=list(HealthCheck))
    def conforms(operation, mode, data):
        case = data.draw(operation.as_strategy(generation_mode=mode))
        # No schema can say that a claim must be English, or that a file must be readable.
        case.call_and_validate(base_url=client.address, excluded_checks=[checks.positive_data_acceptance])

    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) == 12
    for operation in operations:
        conforms(operation, GenerationMode.POSITIVE)
        if operation.method == "post" and not operation.path.endswith("file"):
            conforms(operation, GenerationMode.NEGATIVE)
