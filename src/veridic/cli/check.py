"""veridic check"""

from calendar import monthrange
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, BadParameter, Exit, Option

from veridic.cli import bulk, options
from veridic.cli.console import warn
from veridic.records import Effort, Engine, Verdict

if TYPE_CHECKING:
    from veridic import Library
    from veridic.checker import Online

EXAMPLE = Path(__file__).parent.parent / "example"
_FAILED = 3  # the exit status for --fail-on: 1 and 2 mean that something could not be checked


class FailOn(StrEnum):
    REFUTED = "refuted"
    UNSUPPORTED = "unsupported"


class Service(StrEnum):
    WIKIPEDIA = "wikipedia"


_FAILING = {
    FailOn.REFUTED: {Verdict.REFUTED, Verdict.DISPUTED},
    FailOn.UNSUPPORTED: {Verdict.REFUTED, Verdict.DISPUTED, Verdict.NOT_ENOUGH_EVIDENCE},
}


def _last_day(text: str) -> date:
    try:
        if len(text) > len("2024-03"):
            return date.fromisoformat(text)
        first = date.fromisoformat(f"{text}-12"[:7] + "-01")
        return first.replace(day=monthrange(first.year, first.month)[1])
    except ValueError:
        raise BadParameter(f"{text} is not a date. Write it as 2024-03-14, 2024-03 or 2024.") from None


def check(
    claim: Annotated[str | None, Argument(help="One claim, in English.", show_default=False)] = None,
    claims: Annotated[
        Path | None, Option(metavar="FILE", help="JSON, CSV, XLSX or plain lines; - is standard input.")
    ] = None,
    file: Annotated[
        str | None, Option(metavar="FILE|URL", help="An article: every claim in it. - is standard input.")
    ] = None,
    answers: Annotated[
        Path | None, Option(metavar="FILE", help="Rows of answer, sources and question: a verdict a row.")
    ] = None,
    triples: Annotated[
        Path | None, Option(metavar="FILE", help="Rows of head, relation and tail, by id or by name.")
    ] = None,
    column: Annotated[str | None, Option(metavar="NAME", help="The column that holds the --claims.")] = None,
    top: Annotated[int | None, Option(min=1, metavar="N", help="Only the N weightiest claims of the --file.")] = None,
    dated: Annotated[
        str | None, Option("--date", metavar="DATE", help='When the --file was written, for "last year".')
    ] = None,
    library: options.LibraryFolder = None,
    against: options.Against = None,
    example: options.Example = False,
    online: Annotated[Service | None, Option(help="Search the live service, which is sent each claim's words.")] = None,
    source: Annotated[
        str | None, Option(metavar="PATTERN", help="Only files whose path has this text, or ends like this glob.")
    ] = None,
    as_of: Annotated[
        date | None, Option(parser=_last_day, metavar="DATE", help="Leave out documents dated after this.")
    ] = None,
    engine: options.EngineName = Engine.DEFAULT,
    effort: options.EffortLevel = Effort.BALANCED,
    model: options.ModelFolder = None,
    judge: options.JudgeName = None,
    parser: Annotated[
        bool, Option("--parser", help="Find a claim's triple with spaCy. Needs the graph extra.")
    ] = False,
    output: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Write a report: .html, .md, .csv, .json or .jsonld.")
    ] = None,
    fail_on: Annotated[FailOn | None, Option(help=f"Exit with {_FAILED} if any claim is so, or disputed.")] = None,
    results: bulk.Results = None,
    ray: bulk.Ray = None,
    as_json: options.AsJson = False,
) -> None:
    """Say whether your documents support or refute a claim, an article or an answer, and quote them."""
    from veridic.cli import jobs

    if sum(given is not None for given in (claim, claims, file, answers, triples)) != 1:
        raise BadParameter("Give either one claim, in quotes, or one of --claims, --file, --answers and --triples.")
    if (top or dated) and file is None:
        raise BadParameter("--top and --date are for an article. Name one with --file.")
    if top and fail_on:
        raise BadParameter("--top leaves claims unchecked, so --fail-on could pass a false one. Give one of the two.")
    if (results or ray) and (online or not claims):
        raise BadParameter("--results and --ray are for --claims, checked against a library or documents.")
    if results and (output or as_json):
        raise BadParameter("--results writes every row to its file. Leave out --json and --output.")
    documents = [*(against or []), *([EXAMPLE] if example else [])]
    if online and (library or documents):
        raise BadParameter("--online stands in for a library. Give one or the other.")
    inputs = [Path(given) for given in (claims, file, answers, triples, *documents) if given]
    show = jobs.Showing(as_json, output or [], inputs)
    # Bad input is refused before any model is fetched.
    if file is not None:
        job = jobs.for_articles(file, top, dated)
    elif triples:
        job, effort = jobs.for_triples(triples), Effort.FAST  # no judge reads a triple, so none is fetched
    elif answers:
        job = jobs.for_answers(answers)
    elif not (results or ray):
        job = jobs.for_claims(claims, column) if claims else jobs.for_claim(claim or "")
    unread: list[str] = []
    evidence: Library | Online | None = None
    if online:
        from veridic.library.online import OnlineWikipedia

        evidence = OnlineWikipedia()
    # An answer that lacks its sources must not pass on the strength of a library that nobody named.
    elif library or documents or not answers:
        evidence = options.open_library(library, documents, unread.append)
    for cause in unread:
        warn(cause)
    models = {"engine": engine, "effort": effort, "model": model, "judge": judge, "parser": parser}
    settings = models | {"source": source, "as_of": as_of}
    if claims and (results or ray):
        from veridic.bulk.checking import Checking

        work = Checking(cast("Library", evidence), documents, settings)
        jobs.in_bulk(work, claims, column, results, ray, inputs, show)
    else:
        job(options.open_checker(evidence, **settings), show)
    show.finish()
    if fail_on and show.verdicts & _FAILING[fail_on]:
        raise Exit(_FAILED)
    if show.unchecked or unread:
        raise Exit(1)
