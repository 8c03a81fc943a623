import json
import os
import shlex
from pathlib import Path

import pytest

from veridic.cli.check import EXAMPLE

FERRY = "Marram Line operates the Tern Island Ferry."
NO_NETWORK = """
import os, sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        os._exit(99)
sys.addaudithook(refuse)
"""
NO_TRAIN_EXTRA = "import sys; sys.modules.update(torch=None, transformers=None, sklearn=None)"


def rows(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_the_readme_command_needs_neither_network_nor_pytorch_after_the_first_download(command, checker):
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    arguments = shlex.split(readme.partition(".venv/bin/veridic ")[2].partition("\n")[0])
    environment = {name: value for name, value in os.environ.items() if name != "CI"}
    run = command(*arguments, before=NO_NETWORK + NO_TRAIN_EXTRA, env=environment)
    assert run.returncode == 0, run.stderr
    assert run.stdout.startswith("REFUTED")
    assert '"The crossing takes 50 minutes."' in run.stdout
    assert "Tern Island Ferry#The crossing" in run.stdout


def test_help_loads_nothing_heavy(command):
    run = command("--help", before="import sys; sys.modules.update(numpy=None, tantivy=None, onnxruntime=None)")
    assert (run.returncode, "check" in run.stdout) == (0, True)


def test_add_info_check_remove(command, save):
    unreadable = save("photo.xyz", "?")
    added = command("add", EXAMPLE, unreadable)
    assert (added.returncode, added.stdout) == (1, "Files: 3 added, 0 updated, 0 unchanged, 1 not read.\n")
    assert "photo.xyz is of an unknown type" in added.stderr
    assert rows(command("library", "info", "--json"))[0]["documents"] == 3
    (result,) = rows(command("check", FERRY, "--json", "--effort", "fast"))
    assert (result["id"], result["verdict"], result["evidence"][0]["title"]) == (1, "supported", "Tern Island Ferry")
    assert command("library", "remove", EXAMPLE).stdout == "Files: 3 removed.\n"
    assert "is empty" in command("check", FERRY).stderr


def test_against_names_what_it_cannot_read_and_goes_on(command, save):
    run = command("check", FERRY, "--against", EXAMPLE, "--against", save("photo.xyz", "?"), "--effort", "fast")
    assert (run.returncode, run.stdout.split()[0]) == (1, "SUPPORTED")
    assert "photo.xyz" in run.stderr


def test_a_batch_reports_a_bad_row_in_its_place(command):
    lines = [json.dumps({"id": "a", "claim": FERRY}), "{broken", json.dumps({"id": "c", "claim": FERRY})]
    run = command("check", "--claims", "-", "--against", EXAMPLE, "--json", "--effort", "fast", input="\n".join(lines))
    assert run.returncode == 1
    assert [(row["id"], "error" in row) for row in rows(run)] == [("a", False), (2, True), ("c", False)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "", "--example"], "The claim is empty"),
        (["check", FERRY], "There is no library"),
        (["check", FERRY, "--against", "absent.txt"], "absent.txt"),
        (["check", FERRY, "--example", "--model", "."], "no whole Veridic model"),
        (["check", FERRY, "--example", "--as-of", "03/04/2024"], "not a date"),
        (["check"], "Give either one claim"),
        (["train", "reader", "rows.csv", "--output", "model"], "needs the train extra"),
    ],
)
def test_errors_name_the_cause(command, arguments, message):
    run = command(*arguments, before=NO_TRAIN_EXTRA)
    assert (run.returncode, run.stdout) == (2, "")
    assert message in run.stderr
    assert "Traceback" not in run.stderr


def test_with_no_download_fast_works_and_balanced_says_why_not(command, tmp_path):
    offline = {"env": os.environ | {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}, "before": NO_NETWORK}
    assert command("check", FERRY, "--example", "--effort", "fast", **offline).stdout.startswith("SUPPORTED")
    run = command("check", FERRY, "--example", **offline)
    assert run.returncode == 2
    assert "Cannot download" in run.stderr
    assert "--effort fast" in run.stderr


def test_eval_fever_scores_and_writes_predictions(command, save):
    page = {"id": "Otley_-LRB-mill-RRB-", "text": "", "lines": "0\t\n4\tOtley is a windmill in Kent .\tKent\tKent"}
    claim = {"id": 7, "claim": "Otley is a windmill."}
    common = "--against", save("wiki.jsonl", json.dumps(page)), "--json", "--effort", "fast"
    labelled = claim | {"label": "SUPPORTS", "evidence": [[[0, 0, page["id"], 4]]]}
    (figures,) = rows(command("eval", "fever", save("dev.jsonl", json.dumps(labelled)), *common))
    assert (figures["claims"], figures["fever_score"], figures["wrong_verdicts"]) == (1, 1.0, 0.0)

    blind = save("blind.jsonl", json.dumps(claim))
    (figures,) = rows(command("eval", "fever", blind, "--predictions", "out.jsonl", *common))
    assert "fever_score" not in figures
    written = json.loads(blind.with_name("out.jsonl").read_text())
    assert written == {"id": 7, "predicted_label": "SUPPORTS", "predicted_evidence": [[page["id"], 4]]}


def test_eval_pairs(command, save):
    file = save("pairs.csv", "claim,evidence,label\nOtley is a windmill.,Otley is a windmill in Kent.,SUPPORTS\n")
    assert rows(command("eval", "pairs", file, "--json", "--effort", "fast"))[0]["label_accuracy"] == 1.0
