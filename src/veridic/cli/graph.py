"""veridic train graph, veridic eval graph"""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Option

import veridic
from veridic.cli import options
from veridic.cli.console import say, track, warn, working
from veridic.cli.evaluate import show_figures
from veridic.cli.train import train_extra
from veridic.errors import LibraryError, needs_extra
from veridic.records import Effort

if TYPE_CHECKING:
    from veridic import Library
    from veridic.library.facts import Facts
    from veridic.library.index import Snapshot

TrueTriples = Annotated[Path | None, Option("--true", metavar="FILE", help="Triples that are true, and not yet facts.")]
FalseTriples = Annotated[Path | None, Option("--false", metavar="FILE", help="Triples that are false.")]


def refit(library: "Library") -> None:
    """After a change, so that no check has to wait for it."""
    if library.has_facts:
        from veridic.graph import store

        with working("Fitting the counts to the facts"):
            store.refit(library)


def _facts(snapshot: "Snapshot") -> "Facts":
    if not snapshot.facts:
        raise LibraryError("The library has no facts. Add some with `veridic add --facts FILE`.")
    return snapshot.facts


def _require_both(true: Path | None, false: Path | None) -> None:
    if bool(true) != bool(false):
        raise BadParameter("Give both --true and --false, or neither.")


def train(
    true: TrueTriples = None,
    false: FalseTriples = None,
    library: options.LibraryFolder = None,
    counts_only: Annotated[bool, Option("--counts-only", help="Leave the transformer as it is.")] = False,
    most_facts: Annotated[int, Option("--facts", min=1, metavar="N", help="Train on at most N facts.")] = 20_000,
    epochs: Annotated[float, Option(min=0.001)] = 1.0,
    base: Annotated[str | None, Option(metavar="NAME|DIR", help="Start from this, not the shipped model.")] = None,
    output: Annotated[Path | None, Option(metavar="DIR", help="Write the transformer here too.")] = None,
    seed: int = 0,
) -> None:
    """Fit the graph's models to this library's facts. Without the train extra, only the counts."""
    import shutil
    import tempfile

    from veridic.graph import store
    from veridic.graph.fitting import fit, save_general
    from veridic.graph.transformer import Transformer, open_model
    from veridic.graph.triples import read_examples

    _require_both(true, false)
    if counts_only and (base or output):
        raise BadParameter("--base and --output are for the transformer, which --counts-only leaves alone.")
    opened = veridic.Library(library)
    snapshot = opened.snapshot()
    facts = _facts(snapshot)
    given = read_examples(facts, true, false) if true and false else store.stored_validation(snapshot, facts)
    validation = given.take(given.is_known)
    if unknown := len(given.truths) - len(validation.truths):
        warn(f"{unknown:,} of the validation triples have a part that is not in the library, and are left out.")
    if not (counts_only or base or output or find_spec("torch")):
        warn(needs_extra("Fitting only the counts. The transformer", "train"))
        counts_only = True
    if output:
        if output.is_dir() and any(output.iterdir()):
            open_model(output)  # nothing else is written over
        output.mkdir(parents=True, exist_ok=True)  # find out now, not after the run, that it cannot be written
    with tempfile.TemporaryDirectory() as scratch:
        trained = None if counts_only else Path(scratch)
        if trained:
            with train_extra():
                from veridic.training.graph import Recipe, train_transformer

            train_transformer(facts, validation, Recipe(most_facts, epochs, base, seed), trained, track)
        model = trained or snapshot.models.get(store.TRANSFORMER)
        with working("Fitting the counts"):
            found = fit(facts, validation, Transformer(model) if model else None, seed)
        store.store_fit(opened, facts, found, validation, trained)
        if output:
            shutil.copytree(scratch, output, dirs_exist_ok=True, copy_function=shutil.copyfile)
            save_general(facts, output, seed)
    what = "the counts" if counts_only else "the transformer and the counts"
    say(f"Fitted {what} to the library in {opened.folder}.")


def evaluate(
    true: TrueTriples = None,
    false: FalseTriples = None,
    sentences: Annotated[Path | None, Option(metavar="FILE", help="Rows of claim and in_graph.")] = None,
    library: options.LibraryFolder = None,
    model: Annotated[Path | None, Option(metavar="DIR", help="Another graph's transformer, to try here.")] = None,
    effort: options.EffortLevel = Effort.BALANCED,
    parser: Annotated[bool, Option(help="Read the sentences with spaCy, which needs the graph extra.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Score the probabilities of true and false triples, or the verdicts on sentences."""
    from veridic.evaluation.graph import evaluate_triples
    from veridic.graph.store import open_scorer
    from veridic.graph.triples import read_examples

    _require_both(true, false)
    if not (true or sentences):
        raise BadParameter("Give --true and --false, or --sentences.")
    snapshot = veridic.Library(library).snapshot()
    facts, figures = _facts(snapshot), dict[str, object]()
    if true and false:
        examples = read_examples(facts, true, false)
        figures |= evaluate_triples(open_scorer(snapshot, facts, model), examples, track)
    if sentences:
        from veridic.evaluation.graph_sentences import evaluate_sentences

        figures |= evaluate_sentences(sentences, snapshot, facts, effort, parser, track)
    show_figures(figures, as_json)
