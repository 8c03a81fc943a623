"""veridic screen, and the commands that train and measure its model."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Exit, Option

from veridic.cli import bulk, options
from veridic.cli.console import emit, note, out, say, track, warn
from veridic.cli.evaluate import show_figures
from veridic.cli.train import train_extra
from veridic.errors import ClaimError, SourceError
from veridic.records import Effort, Rejected, Report
from veridic.reports.terminal import plain

if TYPE_CHECKING:
    from veridic import Checker
    from veridic.screen.screening import Screening, Status

Column = Annotated[str | None, Option(metavar="NAME", help="The column that holds the articles' text.")]
StyleModel = Annotated[Path | None, Option(metavar="DIR", help="A model that `veridic train screen` wrote.")]


def screen(
    sources: Annotated[
        list[str], Argument(help="Files, folders, tables, JSON lines, feeds or feeds' addresses; - is standard input.")
    ],
    column: Column = None,
    sort: Annotated[bool, Option("--sort", help="Worst first, in place of the order given.")] = False,
    worst: Annotated[int | None, Option(min=1, metavar="N", help="Only the N worst, worst first.")] = None,
    check: Annotated[int, Option(min=0, metavar="N", help="Sort, and check the claims of the N worst.")] = 0,
    html: Annotated[Path | None, Option(metavar="OUT", help="Also write the worst as a web page.")] = None,
    model: StyleModel = None,
    library: options.LibraryFolder = None,
    against: options.Against = None,
    effort: options.EffortLevel = Effort.BALANCED,
    results: bulk.Results = None,
    ray: bulk.Ray = None,
    as_json: options.AsJson = False,
) -> None:
    """Rate articles by style alone, to choose which to read first. It checks no fact."""
    from veridic.bulk.rating import Rating
    from veridic.bulk.run import stream
    from veridic.reports import screen_terminal
    from veridic.screen.ordering import worst_first
    from veridic.screen.screening import NOTICE, Status
    from veridic.sources.articles import articles_to_screen

    if (library or against) and not check:
        raise BadParameter("Screening uses no evidence. --library and --against go with --check N.")
    if worst and check > worst:
        raise BadParameter(f"--worst {worst} leaves too few articles for --check {check}. Raise it, or leave it out.")
    if html and any(html.resolve().is_relative_to(Path(each).resolve()) for each in sources):
        raise BadParameter("--html is among the articles to read. Name a file outside them.")
    if results and (sort or worst or check or html or as_json):
        raise BadParameter("--results writes every row to its file, in order. Leave out the other ways to show them.")
    checker = options.open_checker(options.open_library(library, against), effort=effort) if check else None
    work, articles = Rating(model), articles_to_screen(sources, column)
    if results:
        saved = bulk.save(work, articles, results, ray, list(map(Path, sources)))
        _conclude(Counter({Status(name): count for name, count in saved.items()}))
        return
    if html:
        from veridic.reports.screen_page import Page

        html.open("a").close()  # find out now, not after the run, that it cannot be written
        page = Page(worst)

    counts: Counter[Status] = Counter()
    is_sorted = bool(sort or worst or check)
    screenings = _counted(stream(work, articles, ray), counts, loudly=is_sorted)
    # Results that scroll past on the terminal are progress enough.
    screenings = screenings if out.is_terminal and not is_sorted else track(screenings, "Screening")
    if not as_json:
        out.print(plain(f"{NOTICE}\n", "italic"))
    for place, screening in enumerate(worst_first(screenings, worst) if is_sorted else screenings):
        checked = _check(checker, screening) if checker and place < check else None
        if as_json:
            emit(screening.as_row() | ({"check": checked} if checked else {}))
        else:
            out.print(screen_terminal.render_screening(screening, checked))
        if html:
            page.add(screening, checked)
    if html:
        html.write_text(page.render(counts), encoding="utf-8")
    _conclude(counts)


def _conclude(counts: "Counter[Status]") -> None:
    from veridic.reports.screen_wording import tally
    from veridic.screen.screening import Status

    note(f"{tally(counts)} Scores are of style, not truth.")
    if counts[Status.UNREADABLE]:
        raise Exit(1)


def _counted(screenings: Iterable["Screening"], counts: "Counter[Status]", loudly: bool) -> Iterator["Screening"]:
    """Sorted, what could not be read comes last or is cut off, so it is said at once."""
    for screening in screenings:
        counts[screening.status] += 1
        if loudly and screening.status == screening.status.UNREADABLE:
            warn(screening.note)
        yield screening


def _check(checker: "Checker", screening: "Screening") -> Report | Rejected | None:
    if screening.reliability is None:
        return None
    article = screening.article
    try:
        report = checker.check_document(article.text, title=article.title, date=article.date)
    except (ClaimError, SourceError) as error:
        return Rejected(article.id, None, str(error))
    return replace(report, id=article.id, source=article.source, url=article.url)


def train(
    files: Annotated[list[Path], Argument(help="Labelled files: yours, Kaggle Fake News, FakeNewsCorpus or LIAR.")],
    output: Annotated[Path, Option(metavar="DIR", help="Where to write the model. Run again to resume.")],
    column: Column = None,
    base: Annotated[str | None, Option(metavar="NAME|DIR", help="Start from this, not the shipped reader.")] = None,
    layers: Annotated[int, Option(min=1, metavar="N", help="Keep the base's first N layers.")] = 2,
    most: Annotated[int, Option(min=100, metavar="N", help="Sample N articles, evenly by site.")] = 30_000,
    epochs: Annotated[float, Option(min=0.001)] = 2.0,
    learning_rate: Annotated[float, Option(min=0.0)] = 4e-4,
    seed: int = 0,
    lender: Annotated[
        str | None, Option(metavar="NAME", help="Borrow word vectors from this folder beside --output, as shipped.")
    ] = None,
) -> None:
    """Train the style model: reliability and type."""
    with train_extra():
        from veridic.training.screen.run import Recipe, train_screen

    chosen: dict[str, Any] = {"base": base} if base else {}
    recipe = Recipe(
        files, column=column, layers=layers, most=most, epochs=epochs, learning_rate=learning_rate, seed=seed, **chosen
    )
    show_figures(train_screen(recipe, output, warn, track, lender), as_json=False)
    say(f"Trained. Screen with it: veridic screen --model {output} ...")


def evaluate(
    file: Annotated[Path, Argument(help="Labelled articles, in any format that training reads.", show_default=False)],
    column: Column = None,
    first: Annotated[int | None, Option(min=1, metavar="N", help="Screen only the first N articles.")] = None,
    probes: Annotated[
        bool, Option("--probes", help="Also remove the highlighted words, and add outlets' names. Slower.")
    ] = False,
    model: StyleModel = None,
    as_json: options.AsJson = False,
) -> None:
    """Score reliability and type, and draw the confusion matrix."""
    from veridic.evaluation.screen import evaluate_screen
    from veridic.reports.screen_terminal import render_confusion
    from veridic.screen.screener import Screener
    from veridic.sources.news import usable_news

    figures, confusion = evaluate_screen(Screener(model), islice(usable_news(file, column, warn), first), probes, track)
    if figures["known_sites"]:
        warn(f"{figures['known_sites']:,} articles are from sites that the model was trained on, which flatters it.")
    show_figures(figures | ({"confusion": confusion} if as_json else {}), as_json)
    if confusion and not as_json:
        out.print(render_confusion(confusion))
