"""Does one of timing.py's tasks through Python, the command line or HTTP, each in a process of its own.

The command line's figures are the whole command's. The others' begin once the models are loaded, except from cold.
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter

import psutil
from processes import VERIDIC, measured, request, run, serving

import veridic

_COLD = "import sys, veridic; print(veridic.Checker(veridic.Library(sys.argv[1])).check(sys.argv[2]).verdict)"
_WARMING = "The bridge over the river opened in 1932, and it has carried trains since then. " * 5


@dataclass(frozen=True)
class Task:
    kind: str  # cold, warm, claims, file, answers, triples, screen, add or again
    path: Path
    library: Path
    effort: str

    @property
    def lines(self):
        return self.path.read_text(encoding="utf-8").splitlines()

    @property
    def claims(self):
        return [json.loads(line)["claim"] for line in self.lines]


def python(task):
    if task.kind == "cold":
        return run(sys.executable, "-c", _COLD, task.library, task.claims[0])[1] | {"results": 1}
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_in_python, task).result()


def _in_python(task):
    library = veridic.Library(task.library)
    if task.kind == "screen":
        (screener := veridic.Screener()).screen(_WARMING)
    elif task.kind not in ("add", "again"):
        checker = veridic.Checker(None if task.kind == "answers" else library, effort=task.effort)
        checker.load()
        if task.kind in ("file", "answers"):
            checker.check_answer(_WARMING, [_WARMING])
    work = {
        "warm": lambda: map(checker.check, task.claims),
        "claims": lambda: checker.check_many(task.claims),
        "file": lambda: checker.check_document(task.path).claims,
        "answers": lambda: checker.check_answers(_answer(**json.loads(line)) for line in task.lines),
        "triples": lambda: checker.check_triples(line.split("\t") for line in task.lines),
        "screen": lambda: screener.screen_files(task.path),
        "add": lambda: _added(library, task.path),
        "again": lambda: library.add(task.path).unchanged,
    }[task.kind]
    with measured(psutil.Process()) as figures:
        figures["results"] = sum(1 for _ in work())
    return figures


def _answer(answer, sources, question):
    return veridic.Answer(answer, sources, question)


def _added(library, path):
    report = library.add(path)
    if library.has_facts:  # the other two ways fit the counts at once, where Python leaves it to the first check
        from veridic.graph.store import refit

        refit(library)
    return report.added


def command(task):
    library = "--library", task.library
    if task.kind in ("add", "again"):
        (line,), figures = run(VERIDIC, "add", task.path, *library, "--json", statuses=(0, 1))
        return figures | {"results": len(json.loads(line)["added" if task.kind == "add" else "unchanged"])}
    if task.kind == "screen":
        arguments = "screen", task.path
    else:
        given = task.claims[:1] if task.kind == "cold" else (f"--{task.kind}", task.path)
        arguments = "check", *given, "--effort", task.effort, *(() if task.kind == "answers" else library)
    lines, figures = run(VERIDIC, *arguments, "--json", statuses=(0, 1))
    return figures | {"results": len(lines)}


def http(task):
    requests, started = _requests(task), perf_counter()
    with serving(task.library, task.effort) as (server, address), closing(HTTPConnection(address)) as connection:

        def send(requests):
            return sum(request(connection, *each).read().strip().count(b"\n") + 1 for each in requests)

        if task.kind == "screen":
            send([("POST", "screen", json.dumps({"articles": [_WARMING]}))])
        with measured(server) as figures:
            figures["results"] = send(requests)
        if task.kind == "cold":
            figures |= {"wall_s": perf_counter() - started, "cpu_s": sum(server.cpu_times()[:2])}
    return figures


def _requests(task):
    if task.kind in ("cold", "warm"):
        claims = task.claims[: 1 if task.kind == "cold" else None]
        return [("POST", "check", json.dumps({"claim": claim})) for claim in claims]
    if task.kind == "claims":
        return [("POST", "claims", json.dumps({"claims": task.claims}))]
    if task.kind == "answers":
        return [("POST", "answers", line) for line in task.lines]
    method, route = {"file": ("POST", "documents/file"), "screen": ("POST", "screen/file")}.get(
        task.kind, ("PUT", "library/files")
    )
    files = sorted(task.path.rglob("*.*")) if task.path.is_dir() else [task.path]
    return [(method, f"{route}?name={file.name}", file.read_bytes()) for file in files]
