"""veridic serve, veridic mcp"""

import signal
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

import veridic
from veridic.cli import options
from veridic.cli.check import EXAMPLE
from veridic.cli.console import note, warn, working
from veridic.cli.graph import refit
from veridic.errors import VeridicError, needs_extra
from veridic.records import Effort, Engine

if TYPE_CHECKING:
    from veridic.server.service import Service


def _service(folder: Path | None, against: Sequence[Path] | None, example: bool, **settings: Any) -> "Service":
    from veridic.server.service import Service

    library = options.open_library(folder, [*(against or []), *([EXAMPLE] if example else [])], warn)
    return Service(library, partial(veridic.Checker, **settings))


def serve(
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8642,
    host: Annotated[str, Option(metavar="ADDRESS", help="Any but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[
        str | None, Option(envvar="VERIDIC_TOKEN", metavar="SECRET", help="What every request must give.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="A name that others reach this server by. Needs a token.")
    ] = None,
    queue: Annotated[int, Option(min=1, metavar="N", help="With N requests in hand, answer 429.")] = 64,
    library: options.LibraryFolder = None,
    against: options.Against = None,
    example: options.Example = False,
    engine: options.EngineName = Engine.DEFAULT,
    effort: options.EffortLevel = Effort.BALANCED,
    model: options.ModelFolder = None,
    judge: options.JudgeName = None,
) -> None:
    """Start the web page and the HTTP API."""
    from tempfile import TemporaryDirectory

    from veridic.server.access import Access, is_loopback

    access = Access(host, token, tuple(allow_host or ()))

    from veridic.server.app import application, listen, server_for
    from veridic.server.holdings import Holdings

    with listen(host, port) as listener, TemporaryDirectory(prefix="veridic-") as scratch:
        service = _service(library, against, example, engine=engine, effort=effort, model=model, judge=judge)
        holdings = Holdings(service.library, Path(scratch), refit)
        with working("Preparing the models"):
            service.load()
        server = server_for(application(service, holdings, access, queue))
        if not holdings.contents().files:
            warn("The library is empty. Add documents on the page, or with `veridic add`.")
        if not is_loopback(host):
            warn("Traffic is not encrypted. On a network that you do not trust, put an HTTPS proxy in front.")
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        note(f"Veridic is at {address} (Ctrl+C stops it)")
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the scratch folder is removed
        with suppress(KeyboardInterrupt):
            server.run([listener])


def mcp(
    library: options.LibraryFolder = None,
    against: options.Against = None,
    example: options.Example = False,
    engine: options.EngineName = Engine.DEFAULT,
    effort: options.EffortLevel = Effort.BALANCED,
    model: options.ModelFolder = None,
    judge: options.JudgeName = None,
) -> None:
    """Offer checking to an agent, over standard input and output. Needs the mcp extra."""
    try:
        from veridic.server.agent import tools
    except ModuleNotFoundError as error:
        raise VeridicError(needs_extra("veridic mcp", "mcp")) from error

    # The models load at the first call, so that the client's handshake does not wait for a download.
    service = _service(library, against, example, engine=engine, effort=effort, model=model, judge=judge)
    tools(service).run()
