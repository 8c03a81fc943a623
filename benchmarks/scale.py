"""Measures libraries of FEVER's pages and those of scale_pages.py. Each command prints JSON lines.

    scale.py add LIBRARY PAGES... [--peer PYTHON]            builds a library, and bm25s's index in LIBRARY.bm25s
    scale.py search LIBRARY CLAIMS --peer PYTHON             page recall and queries/s on one core, beside bm25s
    scale.py check CLAIMS LIBRARY... [--first N]             claims/s, as a share of the first library's
    scale.py grow LIBRARY...                                 opening, and adding one document, which is removed again

PYTHON has bm25s, numba and PyStemmer. Memory is the peak apart from mapped files, and is measured only on Linux.
"""

import argparse
import json
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import processes
from processes import VERIDIC

import veridic
from veridic.evaluation.fever import line, read_gold
from veridic.library.index import terms
from veridic.linking.titles import link_titles
from veridic.sources.files import find_files

PEER = Path(__file__).with_name("scale_peer.py")


def show(**figures):
    print(json.dumps({k: round(v, 3) if isinstance(v, float) else v for k, v in figures.items()}), flush=True)


def megabytes(folder):
    return sum(file.stat().st_size for file in Path(folder).rglob("*")) / 1e6


@contextmanager
def clock():
    wall, processor, seconds = time.perf_counter(), time.process_time(), {}
    yield seconds
    seconds.update(wall_s=time.perf_counter() - wall, cpu_s=time.process_time() - processor)


def run(*command, given=""):
    """A command's times and memory, under the figures of its last line."""
    lines, figures = processes.run(*command, given=given)
    return figures | json.loads(lines[-1]) | {"memory_mb": figures["private_mb"]}


def rates(count, seconds, peer=None):
    own = {"per_s": count / seconds["wall_s"], "per_cpu_s": count / seconds["cpu_s"]}
    return own | (
        {f"{kind}_ratio": peer[f"{kind}_s"] / seconds[f"{kind}_s"] for kind in ("wall", "cpu")} if peer else {}
    )


def verifiable(claims):
    return [gold for gold in read_gold(claims) if gold.groups]


def page_recall(golds, found):
    """The share of claims with every page of some group of evidence among those found."""
    pages = ({line(page, 0)[0] for page in row} for row in found)
    covered = (any({p for p, _ in group} <= row for group in g.groups) for g, row in zip(golds, pages, strict=True))
    return sum(covered) / len(golds)


def searched(snapshot, golds, limit, titled=True):
    """As a check begins: link titles, search, and read the passages."""
    claims = (gold.claim.text for gold in golds)
    return (snapshot.search(terms(text), link_titles(text, snapshot) if titled else {}, limit) for text in claims)


def add(given):
    if given.library.exists():
        sys.exit(f"{given.library} exists. Name a new folder.")
    files, peer = list(find_files(given.pages)), None
    if given.peer:
        peer = run(given.peer, PEER, "index", folder := f"{given.library}.bm25s", *files)
        show(system="bm25s", **rates(peer["pages"], peer), memory_mb=peer["memory_mb"], disk_mb=megabytes(folder))
    own = run(VERIDIC, "add", *files, "--library", given.library, "--json")
    pages = veridic.Library(given.library).info().documents
    sizes = {"memory_mb": own["memory_mb"], "disk_mb": megabytes(given.library)}
    show(system="veridic", pages=pages, **rates(pages, own, peer), **sizes)


def search(given):
    golds = verifiable(given.claims)
    claims = json.dumps([gold.claim.text for gold in golds])
    peer = run(given.peer, PEER, "search", f"{given.library}.bm25s", 5, given=claims)
    show(system="bm25s", pages=5, recall=page_recall(golds, peer["found"]), **rates(len(golds), peer))
    for limit in (1, 2, 3, 5, 16):
        snapshot = veridic.Library(given.library).snapshot()
        with clock() as seconds:
            found = [[hit.passage.id for hit in hits] for hits in searched(snapshot, golds, limit)]
        show(system="veridic", passages=limit, recall=page_recall(golds, found), **rates(len(golds), seconds, peer))


def check(given):
    first = None
    for library in given.libraries:
        figures = run(VERIDIC, "eval", "fever", given.claims, "--first", given.first, "--library", library, "--json")
        first = first or figures
        shares = {
            "wall_share": figures["claims_per_s"] / first["claims_per_s"],
            "cpu_share": first["cpu_s"] / figures["cpu_s"],
        }
        kept = (
            "label_accuracy",
            "fever_score",
            "evidence_recall",
            "wrong_verdicts",
            "claims_per_s",
            "cpu_s",
            "memory_mb",
        )
        show(library=str(library), **{name: figures[name] for name in kept}, **shares)


def grow(given):
    with tempfile.TemporaryDirectory() as notes:
        for folder in given.libraries:
            runs = {"open": [], "add": []}
            for number in range(9):
                (note := Path(notes, f"{number}.txt")).write_text(f"Buoy {number} is red.")
                with clock() as opening:
                    (library := veridic.Library(folder)).snapshot()
                with clock() as adding:
                    library.add(note)
                runs["open"].append(opening)
                runs["add"].append(adding)
            library.remove(notes)
            kinds = ((step, kind) for step in runs for kind in ("wall", "cpu"))
            show(library=str(folder), **{f"{s}_{k}_ms": 1e3 * median(r[f"{k}_s"] for r in runs[s]) for s, k in kinds})


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    operands = {
        add: ("library", "pages"),
        search: ("library", "claims"),
        check: ("claims", "libraries"),
        grow: ("libraries",),
    }
    for command, names in operands.items():
        options = commands.add_parser(command.__name__)
        options.set_defaults(command=command)
        for name in names:
            options.add_argument(name, type=Path, nargs="+" if name in ("pages", "libraries") else None)
        if command in (add, search):
            options.add_argument("--peer", required=command is search)
        elif command is check:
            options.add_argument("--first", type=int, default=200)
    given = parser.parse_args()
    given.command(given)


if __name__ == "__main__":
    main()
