"""The kinds of input that `veridic check` takes. Each job reads its first row at once, and the rest as it checks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from veridic.batching import begun
from veridic.claims.admission import admit
from veridic.cli import bulk
from veridic.cli.console import emit, out, track, warn
from veridic.errors import ClaimError
from veridic.progress import Item
from veridic.records import Claim, Rejected, Report, Result, Verdict
from veridic.reports.terminal import render, render_report

if TYPE_CHECKING:
    from veridic.bulk.checking import Checking
    from veridic.checker import Checker


class Showing:
    """Where results go, and what they came to."""

    def __init__(self, as_json: bool, outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
        self.as_json = as_json
        self.verdicts: set[Verdict] = set()
        self.unchecked = 0
        self._writers = []
        self._reports: list[Report] = []
        self._bare: list[Result | Rejected] = []
        if outputs:
            from veridic.reports.output import writer_for

            self._writers = [writer_for(output, inputs) for output in outputs]

    def result(self, result: Result | Rejected, *, numbered: bool) -> None:
        self._count([result])
        if self._writers:
            self._bare.append(result)
        if self.as_json:
            emit(result)
        else:
            out.print(render(result, numbered=numbered))

    def rows(self, results: Iterator[Result | Rejected]) -> None:
        for result in _tracked(results):
            self.result(result, numbered=True)

    def report(self, report: Report) -> None:
        self._count(report.claims)
        if self._writers:
            self._reports.append(report)
        if not self.as_json:
            out.print(render_report(report))

    def finish(self) -> None:
        if self._bare:
            from veridic.claims.summary import of_claims

            self._reports.append(of_claims(self._bare))
        for write in self._writers:
            write(self._reports)
        if self.unchecked:
            warn(f"{self.unchecked:,} of the rows or claims could not be checked; each is reported in its place.")

    def _count(self, results: Iterable[Result | Rejected]) -> None:
        for result in results:
            if isinstance(result, Rejected):
                self.unchecked += 1
            else:
                self.verdicts.add(result.verdict)


Job = Callable[["Checker", Showing], None]


def _tracked(results: Iterator[Item]) -> Iterable[Item]:
    """Results that scroll past on the terminal are progress enough."""
    return results if out.is_terminal else track(results, "Checking")


def for_claim(text: str) -> Job:
    if isinstance(claim := admit(text, 1), Rejected):
        raise ClaimError(claim.error)
    return lambda checker, show: show.result(checker.check(claim), numbered=False)


def for_claims(path: Path, column: str | None) -> Job:
    from veridic.sources.claims import read_claims

    rows = begun(read_claims(path, column))
    return lambda checker, show: show.rows(checker.check_many(rows))


def for_triples(path: Path) -> Job:
    from veridic.graph.triples import read_triples

    rows = begun(read_triples(path))
    return lambda checker, show: show.rows(checker.check_triples(rows))


def for_answers(path: Path) -> Job:
    from veridic.sources.supplied import read_answers

    rows = begun(read_answers(path))

    def job(checker: "Checker", show: Showing) -> None:
        for report in _tracked(checker.check_answers(rows)):
            if isinstance(report, Rejected):
                show.result(report, numbered=True)
                continue
            show.report(report)
            if show.as_json:
                emit(report)

    return job


def for_articles(place: str, top: int | None, date: str | None) -> Job:
    from veridic.claims.article import read_articles
    from veridic.claims.summary import described, placed, summarise

    articles = (described(article, None, date) for article in read_articles(place))
    opening = list(islice(articles, 2))

    def job(checker: "Checker", show: Showing) -> None:
        for number, article in enumerate(chain(opening, articles), 1):
            name = (article.id or number) if len(opening) > 1 else None
            outline = checker.outline(article, top=top)
            numbered = enumerate(outline.assertions, 1)
            claims = (Claim(each.text, name and f"{name}:{row}", each.topic) for row, each in numbered)
            results = []
            for assertion, result in zip(
                track(outline.assertions, "Checking"), checker.check_many(claims), strict=True
            ):
                results.append(result)
                if show.as_json:
                    emit(placed(assertion, result))
            show.report(summarise(article, outline, results, name))

    return job


def in_bulk(
    work: "Checking",
    path: Path,
    column: str | None,
    results: Path | None,
    ray: str | None,
    inputs: list[Path],
    show: Showing,
) -> None:
    from veridic.bulk.checking import UNCHECKED
    from veridic.bulk.run import stream
    from veridic.sources.claims import read_claims

    rows = read_claims(path, column)
    if results:
        counts = bulk.save(work, rows, results, ray, inputs)  # of the whole file, resumed rows too
        show.unchecked = counts.pop(UNCHECKED, 0)
        show.verdicts = set(map(Verdict, counts))
    else:
        show.rows(stream(work, rows, ray))
