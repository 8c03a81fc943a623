import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import veridic
from veridic.server.received import file_name

CLAIM = {"claim": "The Kestrel K2 weighs 15 kg."}


def put(client, name, weight=18):
    return client.put("/v1/library/files", params={"name": name}, content=f"The Kestrel K2 weighs {weight} kg.")


def remove(client, name):
    return client.delete("/v1/library/files", params={"name": name})


def names(client):
    return [file["name"] for file in client.get("/v1/library").json()["files"]]


def quotes(client):
    return [quote["text"] for quote in client.post("/v1/check", json=CLAIM).json()["evidence"]]


def test_a_missing_library_says_what_to_do_and_is_not_made_by_looking(serve, tmp_path):
    client = serve()
    for route, body in (("check", CLAIM), ("documents", {"text": CLAIM["claim"]})):
        response = client.post(f"/v1/{route}", json=body)
        assert response.status_code == 409
        assert "Add documents" in response.json()["error"]
    assert client.post("/v1/answers", json={"answer": CLAIM["claim"], "sources": [CLAIM["claim"]]}).status_code == 200
    assert (names(client), remove(client, "a.md").status_code) == ([], 404)
    assert not (tmp_path / "library").exists()


@pytest.mark.parametrize("is_temporary", [False, True])
def test_an_upload_is_added_updated_and_removed_by_name(serve, tmp_path, is_temporary):
    client = serve(veridic.Library.in_memory() if is_temporary else None)
    assert [put(client, "k2.md", kg).json()["status"] for kg in (18, 18, 19)] == ["added", "unchanged", "updated"]
    assert quotes(client) == ["The Kestrel K2 weighs 19 kg."]
    assert remove(client, "k2.md").json()["status"] == "removed"
    assert client.post("/v1/check", json=CLAIM).status_code == 409
    assert not list(tmp_path.glob("library/.uploads/*"))


def test_any_name_is_kept_apart_and_inside_the_library(serve, tmp_path):
    given_names = ["../../up.md", str(tmp_path / "whole.md"), "C:\\a.md", "a.md", "A.md", ".hidden.md", "CON.txt"]
    given_names += ["a\0b\n.md", "é" * 400 + ".md", "<b>?&#%41.md", "a/b.md", "a_b.md", "wikipedia:en.md"]
    client = serve()
    assert {put(client, name).json()["status"] for name in given_names} == {"added"}
    assert names(client) == sorted(given_names)
    assert [each.name for each in tmp_path.iterdir()] == ["library"]
    assert all(remove(client, name).status_code == 200 for name in given_names)
    assert names(client) == []


@given(st.text())
def test_a_name_becomes_one_short_file_name(name):
    safe = file_name(name)
    assert Path("folder", safe).parts == ("folder", safe)
    assert safe != ".." and len(safe.encode()) < 128 and "\\" not in safe


def test_an_unreadable_upload_leaves_the_last_version_and_no_trace(serve, tmp_path):
    client = serve()
    put(client, "k2.md")
    before = {path: path.read_bytes() for path in tmp_path.glob("library/.uploads/**/*.*")}
    for name in ("k2.md", "k3.md", "k4.xyz"):
        response = client.put("/v1/library/files", params={"name": name}, content=b"")
        assert response.status_code == 422
        assert response.json()["error"].startswith(name)
    assert {path: path.read_bytes() for path in tmp_path.glob("library/.uploads/**/*.*")} == before
    assert quotes(client) == ["The Kestrel K2 weighs 18 kg."]


def test_progress_counts_an_uploads_documents_while_it_is_read(serve):
    seen = []

    class Watched(veridic.Library):
        def add(self, source, track):
            def watching(items, description):
                for item in track(items, description):
                    seen.append(client.get("/v1/library/progress").json())
                    yield item

            return super().add(source, track=watching)

    client = serve(Watched.in_memory())
    client.put("/v1/library/files?name=rows.jsonl", content='{"text": "The ferry is red."}\n' * 3)
    assert seen[-1] == {"name": "rows.jsonl", "read": 2}
    assert client.get("/v1/library/progress").json()["name"] is None


def test_uploads_move_with_their_library(serve, tmp_path):
    put(serve(), "k2.md")
    client = serve(veridic.Library(shutil.move(tmp_path / "library", tmp_path / "moved")))
    assert names(client) == ["k2.md"]
    assert put(client, "k2.md", 19).json()["status"] == "updated"
    assert (names(client), quotes(client)) == (["k2.md"], ["The Kestrel K2 weighs 19 kg."])


def test_a_file_from_the_command_line_is_removed_only_by_its_whole_name_and_stays_on_disk(serve, save, tmp_path):
    file = save("docs/k2.md", "The Kestrel K2 weighs 18 kg.")
    client = serve()
    veridic.Library(tmp_path / "library").add(file)
    assert names(client) == [str(file)]
    assert remove(client, str(file.parent)).status_code == 404
    assert remove(client, str(file)).status_code == 200
    assert (names(client), file.exists()) == ([], True)


def test_an_upload_of_the_first_format_keeps_its_name(serve, tmp_path):
    """The layout is stored in users' libraries."""
    put(serve(), "a/k2.md")
    (label,) = tmp_path.glob("library/.uploads/*.json")
    assert (label.stem, json.loads(label.read_text())) == (
        "6fe583eb45e1eb256dbf3ef7e5b5335c",
        {"format": 1, "name": "a/k2.md"},
    )
    assert (label.with_suffix("") / "a_k2.md").is_file()


@pytest.mark.parametrize("is_moved", [False, True])
def test_the_command_line_removes_an_uploads_copy_and_no_other(serve, tmp_path, is_moved):
    client = serve()
    put(client, "k2.md")
    put(client, "k3.md", 19)
    library = veridic.Library((tmp_path / "library").rename(tmp_path / ("moved" if is_moved else "library")))
    library.remove(*(file.path for file in library.files() if file.path.endswith("k2.md")))
    left = sorted(file.read_text() for file in (library.folder / ".uploads").rglob("*.*"))
    assert left == ["The Kestrel K2 weighs 19 kg.", '{"format": 1, "name": "k3.md"}']


def test_the_same_upload_to_a_moved_library_is_held_once(serve, tmp_path):
    put(serve(), "k2.md")
    client = serve(veridic.Library(shutil.move(tmp_path / "library", tmp_path / "moved")))
    assert (put(client, "k2.md").status_code, names(client)) == (200, ["k2.md"])
    assert len(list(tmp_path.glob("moved/.uploads/*/k2.md"))) == 1
