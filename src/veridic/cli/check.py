"""veridic check"""

from calendar import monthrange
from datetime import date
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option

from veridic.cli import options
from veridic.cli.console import emit, out, track, warn
from veridic.errors import ClaimError
from veridic.records import Effort, Rejected
from veridic.reports.terminal import render

EXAMPLE = Path(__file__).parent.parent / "example"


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
        Path | None, Option(metavar="FILE", help="JSON lines, CSV, TSV or plain lines; - is standard input.")
    ] = None,
    column: Annotated[str | None, Option(metavar="NAME", help="The column that holds the claims.")] = None,
    library: options.LibraryFolder = None,
    against: options.Against = None,
    example: Annotated[bool, Option("--example", help="Check against the example documents.")] = False,
    source: Annotated[
        str | None, Option(metavar="PATTERN", help="Only files whose path has this text, or ends like this glob.")
    ] = None,
    as_of: Annotated[
        date | None, Option(parser=_last_day, metavar="DATE", help="Leave out documents dated after this.")
    ] = None,
    effort: options.EffortLevel = Effort.BALANCED,
    model: options.ModelFolder = None,
    judge: options.JudgeName = None,
    as_json: options.AsJson = False,
) -> None:
    """Say whether your documents support or refute a claim, and quote them."""
    from veridic.claims.admission import admit
    from veridic.sources.claims import read_claims

    if (claim is None) == (claims is None):
        raise BadParameter("Give either one claim, in quotes, or a file of them with --claims.")
    rows = read_claims(claims, column) if claims else iter([admit(claim or "", 1)])
    first = next(rows)  # bad input is refused before any model is fetched
    if isinstance(first, Rejected) and not claims:
        raise ClaimError(first.error)
    sources = [*(against or []), *([EXAMPLE] if example else [])]
    unread: list[str] = []
    documents = options.open_library(library, sources, unread.append)
    for cause in unread:
        warn(cause)
    checker = options.open_checker(documents, effort=effort, model=model, judge=judge, source=source, as_of=as_of)
    results = checker.check_many(chain([first], rows))
    rejected = 0
    # Results that scroll past on the terminal are progress enough.
    for result in results if out.is_terminal else track(results, "Checking"):
        rejected += isinstance(result, Rejected)
        if as_json:
            emit(result)
        else:
            out.print(render(result, numbered=claims is not None))
    if rejected:
        warn(f"{rejected:,} of the rows could not be checked; each is reported in its place.")
    if rejected or unread:
        raise Exit(1)
