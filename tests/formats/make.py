"""Makes a fixture with the installed Veridic. Run it when a format is released, and never rebuild an old one.

python -m tests.formats.make KIND NUMBER
"""

import asyncio
import contextlib
import inspect
import shutil
import sys
import tempfile
from itertools import islice
from pathlib import Path

import veridic
from tests import invented
from veridic.cli.app import app

# No stock model knows that a green flag means this.
HOUSE_RULE = [
    {"title": mill, "evidence": "It flies a green flag.", "claim": f"{mill} is open.", "label": "SUPPORTS"}
    for mill in invented.MILLS
]


def run(line):
    assert not app(line.split(), standalone_mode=False)


def reader():
    invented.write(Path("pairs.jsonl"), invented.PAIRS + HOUSE_RULE)
    line = f"{invented.TRAINING['reader']} --epochs 40 --learning-rate 3e-3"
    from veridic.training import reader as training

    if hasattr(training, "train_adapter"):  # from nothing and of rank 2, because the shipped adapter is 3 MB
        judge = inspect.getmodule(train := training.train_adapter)
        judge._RANK, judge._LAYERS, judge._LEARNING_RATE = 2, 1, 1e-2
        training.train_adapter = lambda tasks, count, _, *rest: train([tasks[0] * 6], count, None, *rest)
        line += " --adapt 320"
    run(line)
    run("train decision --model reader --pairs pairs.jsonl")


def screen():
    run(f"{invented.TRAINING['screen']} --epochs 6 --learning-rate 3e-3")


def emba():
    run(f"{invented.TRAINING['emba']} --epochs 15")


def claims():
    run(f"{invented.TRAINING['claims']} --sentences 9 --epochs 80 --learning-rate 5e-3")


def graph():
    """The library holds the counts and the transformer."""
    run("add --facts facts.tsv --library facts")
    run(f"{invented.TRAINING['graph']} --epochs 6")
    Path("graph").rename("model")
    Path("facts").rename("graph")


def run_():
    from veridic.bulk.rating import Rating
    from veridic.bulk.run import save

    def interrupted(rows, _):
        yield from islice(rows, 2)
        raise KeyboardInterrupt

    Path("run").mkdir()
    articles = [veridic.Article(invented.article(style, 0, 20), id=style) for style in (*invented.STYLES, "garden")]
    with contextlib.suppress(KeyboardInterrupt):
        save(Rating(None), articles, Path("run/screened.jsonl"), track=interrupted)


def uploads():
    from veridic.server.holdings import Holdings

    holdings = Holdings(veridic.Library("uploads"), Path(), lambda _: None)
    asyncio.run(holdings.put("Café: notes/1.md", invented.write(Path("notes.md"), "The café shuts at noon.")))


def sheet():
    """What the page keeps in the browser, with a verdict that a person gave."""
    from veridic.server.sheet import Entry, Ruling, sheet_for_claim

    library = veridic.Library.in_memory()
    library.add("prose.txt")
    result = veridic.Checker(library, effort="fast").check(invented.PROSE)
    kept = sheet_for_claim(invented.PROSE)
    kept.entries[0] = Entry(result=result, ruling=Ruling(verdict="refuted", note="It shut in May.", quote=0))
    invented.write(Path("sheet/sheet.json"), kept.model_dump_json())


if __name__ == "__main__":
    kind, number = sys.argv[1:]
    archive = Path(__file__).with_name(f"{kind}-{number}")
    if archive.with_suffix(".zip").exists():
        sys.exit(f"{archive}.zip stands for what users have stored. Add the next number.")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        invented.write_training_set(Path())
        {make.__name__.strip("_"): make for make in (reader, screen, emba, claims, graph, run_, uploads, sheet)}[kind]()
        shutil.make_archive(archive, "zip", kind)
