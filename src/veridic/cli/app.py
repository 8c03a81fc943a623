"""The veridic command."""

import io
import sys
from typing import Annotated

from typer import Exit, Option, Typer

from veridic.cli import check, claims, emba, evaluate, graph, library, screen, serve, train
from veridic.cli.console import err
from veridic.errors import VeridicError
from veridic.reports.terminal import plain

app = Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(check.check)
app.command()(library.add)
app.command()(screen.screen)
app.command()(serve.serve)
app.command()(serve.mcp)
for name, feature in (("claims", claims), ("graph", graph), ("screen", screen)):
    train.app.command(name)(feature.train)
    evaluate.app.command(name)(feature.evaluate)
train.app.command("emba")(emba.train)
app.add_typer(library.app, name="library")
app.add_typer(evaluate.app, name="eval")
app.add_typer(train.app, name="train")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(version("veridic"))
        raise Exit


@app.callback()
def veridic(
    _: Annotated[bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")] = False,
) -> None:
    """Check claims against your own documents, on this machine, with the sentences that decide them."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app()
    except (VeridicError, OSError) as error:
        err.print(plain(error, "red"))
        sys.exit(2)
