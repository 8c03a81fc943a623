"""Times every feature through Python, the command line and HTTP, on an input and on one ten times as large.

    python benchmarks/timing.py DATA --log timing.jsonl --baseline "other-env/bin/python stack.py"
    python benchmarks/timing.py DATA --log timing.jsonl --only folder pdf-add:http --scale 0.1

It prints a JSON line for each cell as it goes, and then a Markdown table. With --log, the table also has the cells of
earlier runs; `--only table` runs none. The baseline takes PAGES CLAIMS --first 1, as in compare.py.

The PDF and the article are made of paragraphs that the library holds, so their claims are easier than most.
"""

import argparse
import json
import shlex
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median

from processes import VERIDIC, run
from timing_inputs import Inputs
from timing_ways import Task, command, http, python

from veridic.sources.rows import read_records

WAYS = {"python": python, "cli": command, "http": http}
STARTS, WARM_CLAIMS = 3, 50


@dataclass(frozen=True)
class Row:
    title: str
    kind: str
    large: int
    unit: str
    given: Callable[[Inputs, int], Path]
    library: Callable[[Inputs, int], Path] | None = None  # by default a new one
    effort: str = "fast"
    ways: tuple[str, ...] = tuple(WAYS)


def some_claims(inputs, _):
    return inputs.claims(WARM_CLAIMS)


def of(source, *sizes):
    """A library that is the same at both sizes."""
    return lambda inputs, _: inputs.library(source, *sizes)


def of_pages(inputs, count):
    return inputs.library("pages", count)


def of_folder(inputs, count):
    return inputs.library("folder", count)


FEVER, VITAL, GRAPH = of("fever"), of("wikipedia", 998), of("graph", 74_793)
LOCAL = "python", "cli"
ROWS = {
    "cold": Row("One claim, from cold", "cold", 130_000, "pages", some_claims, of_pages, "balanced"),
    "warm": Row("One claim, warm", "warm", 130_000, "pages", some_claims, of_pages, "balanced", ("python", "http")),
    "claims-fast": Row("Many claims", "claims", 2_000, "claims", Inputs.claims, FEVER),
    "pdf-add": Row("Adding a PDF", "add", 300, "pages", Inputs.pdf),
    "folder": Row("Adding a folder", "add", 10_000, "files", Inputs.folder, ways=LOCAL),
    "folder-again": Row("Adding it again, unchanged", "again", 10_000, "files", Inputs.folder, of_folder, ways=LOCAL),
    "uploads": Row("Uploading files one by one", "add", 500, "files", Inputs.folder, ways=("http",)),
    "wikipedia-add": Row("Adding whole Wikipedia articles", "add", 998, "articles", Inputs.wikipedia),
    "wikipedia": Row("Checking an article against them", "file", 40, "paragraphs", Inputs.article, VITAL, "balanced"),
    "answers": Row("Generated answers, with their sources", "answers", 50, "answers", Inputs.answers),
    "graph-add": Row("Adding a graph, and fitting it", "add", 74_793, "facts", Inputs.graph),
    "triples": Row("Checking triples", "triples", 10_000, "triples", Inputs.triples, GRAPH, ways=LOCAL),
    "sentences": Row("Checking sentences against a graph", "claims", 380, "claims", Inputs.sentences, GRAPH),
    "feed": Row("Screening a feed", "screen", 540, "articles", Inputs.feed),
    "pdf": Row("Checking a PDF", "file", 300, "pages", Inputs.pdf, VITAL),
    "claims": Row("Many claims", "claims", 10_000, "claims", Inputs.claims, FEVER, "balanced", ("cli",)),
}


def cell(inputs, row, way, size):
    with tempfile.TemporaryDirectory(dir=inputs.work) as new:
        task = Task(row.kind, row.given(inputs, size), row.library(inputs, size) if row.library else new, row.effort)
        runs = [WAYS[way](task) for _ in range(STARTS if row.kind == "cold" else 1)]
    figures = sorted(runs, key=lambda each: each["wall_s"])[len(runs) // 2]
    share = WARM_CLAIMS if row.kind == "warm" else 1
    return figures | {name: round(figures[name] / share, 4) for name in ("wall_s", "cpu_s")}


def against_the_stack(inputs, baseline):
    """Each from cold on SciFact's first claim. Veridic loads a model only if it needs it, so it also gets the next."""
    claims, library = inputs.data / "checking/scifact/test.jsonl", inputs.library("scifact")

    def seconds(*command):
        return round(median(run(*command)[1]["wall_s"] for _ in range(STARTS)), 3)

    own = [seconds(VERIDIC, "check", row["claim"], "--library", library) for row in islice(read_records(claims), 4)]
    stack = seconds(*baseline, inputs.scifact(), claims, "--first", 1)
    return {"stack_s": stack, "veridic_s": own[0], "slowest_s": max(own)}


def cells(inputs, arguments):
    def is_wanted(*names):
        return not arguments.only or not set(arguments.only).isdisjoint(names)

    if arguments.baseline and is_wanted("stack"):
        yield {"row": "stack", **against_the_stack(inputs, arguments.baseline)}
    for name, row in ROWS.items():
        for way in (way for way in row.ways if is_wanted(name, way, f"{name}:{way}")):
            for side, share in (("small", 0.1), ("large", 1)):
                size = max(1, round(row.large * arguments.scale * share))
                yield {"row": name, "way": way, "side": side, "size": size, **cell(inputs, row, way, size)}


def table(lines):
    latest = {(line["row"], line.get("way"), line.get("side")): line for line in lines}
    yield "| Task | Effort | Sizes | Through | Small, s | Large, s | Ratio | Large: processor s | Large: peak MB |"
    yield "|---" * 9 + "|"
    for name, row in ROWS.items():
        pairs = {way: [latest.get((name, way, side)) for side in ("small", "large")] for way in row.ways}
        for place, (way, (small, large)) in enumerate((way, pair) for way, pair in pairs.items() if all(pair)):
            effort = "" if row.kind in ("add", "again", "screen", "triples") else row.effort
            heading = row.title, effort, f"{small['size']:,} and {large['size']:,} {row.unit}"
            through = {"python": "Python", "cli": "Command", "http": "HTTP"}[way]
            times = small["wall_s"], large["wall_s"], large["wall_s"] / small["wall_s"], large["cpu_s"]
            shown = [f"{each:.2g}" if each < 10 else f"{each:.3g}" for each in times]
            yield f"| {' | '.join([*(('',) * 3 if place else heading), through, *shown, str(large['peak_mb'])])} |"
    if cold := latest.get(("stack", None, None)):
        stack, own, slowest = cold["stack_s"], cold["veridic_s"], cold["slowest_s"]
        yield (
            f"\nFrom cold on SciFact's first claim, the stack takes {stack:.1f} s and `veridic check` {own:.2f} s: "
            f"{stack / own:.1f} times as fast. The slowest of the first four takes {slowest:.2f} s: "
            f"{stack / slowest:.1f} times."
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    choices = ["stack", "table", *WAYS, *ROWS, *(f"{name}:{way}" for name, row in ROWS.items() for way in row.ways)]
    names = ", ".join(["stack", *ROWS, *WAYS])
    parser.add_argument("--only", nargs="+", choices=choices, metavar="ROW[:WAY]", help=names)
    parser.add_argument("--scale", type=float, default=1.0, help="shrinks the inputs")
    parser.add_argument("--baseline", type=shlex.split)
    parser.add_argument("--work", type=Path, help="keeps the inputs and libraries for the next run")
    parser.add_argument("--log", type=Path, help="appends the JSON lines here too")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (work := arguments.work or Path(scratch)).mkdir(exist_ok=True)
        with (arguments.log or Path(scratch, "log")).open("a+", buffering=1) as log:
            for line in map(json.dumps, cells(Inputs(arguments.data, work), arguments)):
                print(line, flush=True)
                print(line, file=log)
            log.seek(0)
            print("", *table(map(json.loads, log)), sep="\n")


if __name__ == "__main__":
    main()
