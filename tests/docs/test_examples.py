"""Runs the manual's examples as they are written, a page at a time and in order, on the files of desk.py.

Fenced blocks run, and so does a benchmark's command line in the prose. A `text` block is the output of the command
before it. In Python, a comment that is a literal is the value of its line. To save their start-up, `veridic` and the
benchmarks run in this process.
"""

import ast
import asyncio
import hashlib
import json
import os
import re
import runpy
import shlex
import signal
import subprocess
import sys
from argparse import ArgumentParser
from contextlib import ExitStack, redirect_stdout
from dataclasses import replace
from io import StringIO
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from tests.bulk.test_cluster import environment, node  # noqa: F401
from tests.docs import desk
from tests.docs.manual import PAGES, ROOT, tokens
from tests.remote.conftest import server  # noqa: F401
from veridic.cli.app import main
from veridic.remote import manifest

VERIDIC = Path(sys.executable).with_name("veridic")
# What stands in for a word. Nothing here may listen beyond loopback.
BOUND = {
    "PAGES": "pages.jsonl",
    "CLAIMS": "claims.jsonl",
    "ARTICLES": "articles.jsonl",
    "DOCUMENTS": "pages.jsonl",
    "DUMP": "dump.xml.bz2",
    "LIBRARY": "lib",
    "DIR": "lib",
    "SMALL": "lib",
    "LARGE": "lib",
    "0.0.0.0": "127.0.0.1",
    "/path/to/library": "handbook",
}
# How a command that would take minutes is cut down.
SMALLER = {
    r"(everyday\.py .*)": r"\1 --effort fast",
    r"(emba_ablations\.py .*)": r"\1 --examples 32 --first 3",
    r"(graph_size\.py .*)": r"\1 2000",
    r"(readers\.py .*)": r"\1 --sections 2",
    r"(scale_pages\.py .*)": r"\1 --total 0",
    r"(screen_memory\.py) [\d ]+": r"\1 10 ",
}
# These are not run. Each script is still loaded, and its options are parsed.
NOT_RUN = {
    r"--baseline|--peer": "It needs the peer's own environment.",
    r"/(sharing|timing)\.py": "It reads whole public data sets.",
    r"/(cluster|server_speed)\.py": "It fails on a run that is too short to time.",
}


class ParsedError(Exception):
    """A script has accepted its options."""


class Reader:
    """Types a page's examples."""

    def __init__(self, monkeypatch, stack, request):
        self.monkeypatch, self.stack, self.request = monkeypatch, stack, request
        self.names, self.printed, self.address = {}, "", None

    def sh(self, block):
        for line in block.replace("\\\n", "").splitlines():
            for command in re.sub(r"(^|\s)#.*", "", line).split(" && "):
                if command.strip():
                    print(f"$ {command}")
                    self.command(command.strip())

    def command(self, command):
        for pattern, smaller in SMALLER.items():
            command = re.sub(pattern, smaller, command)
        program, *words = (BOUND.get(word, word) for word in shlex.split(command))
        if program.endswith("veridic"):
            self.veridic(words)
        elif script := re.match(r"(?:python )?(benchmarks/\w+\.py)", command):
            arguments = words[1:] if program == "python" else words
            self.benchmark(ROOT / script[1], arguments, runs=not any(re.search(each, command) for each in NOT_RUN))
        elif program == "curl":
            reply = shell(f"{command.replace('http://127.0.0.1:8642', self.address)} --fail-with-body --silent")
            assert all("error" not in json.loads(line) for line in reply.splitlines()) and reply
        elif program == "export":
            name = words[0].partition("=")[0]
            self.monkeypatch.setenv(name, shell(f'{command}; printf %s "${name}"'))
        else:  # it installs or tests, which is the work of .ci/run
            ci = (ROOT / ".ci/run").read_text(encoding="utf-8")
            assert f"{command} ".replace(" -q ", " ") in ci.replace(" -q ", " ").replace("\n", " ")

    def veridic(self, words):
        if words[0] == "serve":
            self.serve(words)
        elif "--ray" in words:  # Ray has to be kept to loopback before it is imported
            guarded = self.request.getfixturevalue("environment") | {"VERIDIC_LIBRARY": os.environ["VERIDIC_LIBRARY"]}
            with node(guarded) as head:
                subprocess.run(
                    [VERIDIC, *(w.replace("HOST:PORT", head.address) for w in words)], env=guarded, check=True
                )
        else:
            with ExitStack() as files, self.monkeypatch.context() as patch:
                output = StringIO()
                if words[-2:-1] == [">"]:
                    output = files.enter_context(Path(words.pop()).open("w+", encoding="utf-8"))
                elif words[-2:-1] == ["<"]:
                    patch.setattr(sys, "stdin", files.enter_context(Path(words.pop()).open(encoding="utf-8")))
                patch.setattr(sys, "argv", ["veridic", *(word for word in words if word not in ("<", ">"))])
                with redirect_stdout(output), pytest.raises(SystemExit) as ended:
                    main()
                output.seek(0)
                print(printed := output.read())
            assert not ended.value.code
            self.printed = printed

    def serve(self, words):
        """On any free port. It stays up until the page ends."""
        line = [VERIDIC, *words, "--port", "0"]
        process = self.stack.enter_context(subprocess.Popen(line, stderr=subprocess.PIPE, text=True))
        self.stack.callback(process.send_signal, signal.SIGTERM)
        for said in process.stderr:
            print(said)
            if address := re.search(r"http://\S+", said):
                self.address = address[0]
                return
        pytest.fail("The server did not start.")

    def benchmark(self, script, arguments, runs):
        def parse_only(parser, parse=ArgumentParser.parse_args):
            parse(parser)
            raise ParsedError

        with self.monkeypatch.context() as patch:
            patch.syspath_prepend(script.parent)
            patch.setattr(sys, "argv", [str(script), *arguments])
            if runs:
                runpy.run_path(str(script), run_name="__main__")
            elif "ArgumentParser" in script.read_text():
                patch.setattr(ArgumentParser, "parse_args", parse_only)
                with pytest.raises(ParsedError):
                    runpy.run_path(str(script), run_name="__main__")
            else:  # it hands its arguments to veridic
                runpy.run_path(str(script))
                with pytest.raises(SystemExit, match="0"):
                    patch.setattr(sys, "argv", ["veridic", *arguments, "--help"])
                    main()

    def text(self, shown):
        """Lines may wrap elsewhere, and a confidence may differ by a few points on another processor."""
        percent = re.compile(r"(\d+)%")
        said, shown = (percent.split(" ".join(text.split())) for text in (self.printed, shown))
        assert said[::2] == shown[::2]
        assert list(map(int, said[1::2])) == pytest.approx(list(map(int, shown[1::2])), abs=3)

    def python(self, block):
        for statement in ast.parse(block).body:
            comment = block.splitlines()[statement.end_lineno - 1].partition("  # ")[2]
            if isinstance(statement, ast.Expr) and re.match(r"[\[({\"'\d]|True|False|None", comment):
                assert eval(ast.unparse(statement), self.names) == ast.literal_eval(comment)
            else:
                exec(ast.unparse(statement), self.names)

    def json(self, block):
        """An agent's settings."""
        (settings,) = json.loads(block)["mcpServers"].values()
        arguments = [BOUND.get(word, word) for word in settings["args"]]

        async def ask():
            program = StdioServerParameters(command=settings["command"], args=arguments, env=dict(os.environ))
            async with Client(program) as agent:
                return await agent.call_tool("check_claim", {"claim": desk.REFUNDS})

        assert asyncio.run(ask()).structured_content["verdict"] == "supported"


def shell(command):
    return subprocess.run(["bash", "-ec", command], stdout=subprocess.PIPE, text=True, check=True).stdout


@pytest.fixture
def reader(tmp_path, monkeypatch, borrowed_cache, server, request):  # noqa: F811
    desk.lay_out(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{VERIDIC.parent}{os.pathsep}{os.environ['PATH']}")

    server.pages = desk.WIKI
    for wiki in ("simplewiki", "enwiki"):
        server.publish(wiki, "2026-02-01", [desk.wiki_dump()])
    for table, name, file in (
        (manifest.DOCUMENTS, "fever:wiki", "wiki-pages.zip"),
        (manifest.CLAIMS, "fever:dev", "claims.jsonl"),
    ):
        server.files[f"/{table[name].name}"] = content = Path(file).read_bytes()
        monkeypatch.setitem(table, name, replace(table[name], sha256=hashlib.sha256(content).hexdigest()))
    with ExitStack() as stack:
        yield Reader(monkeypatch, stack, request)


def examples(page):
    return [
        (token.info, token.content) if token.type == "fence" else ("sh", token.content)
        for token in tokens(page)
        if token.type == "fence"
        or (token.type == "code_inline" and re.match(r"(python )?benchmarks/\w+\.py ", token.content))
    ]


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_run(page, reader):
    for language, content in examples(page):
        assert language in ("sh", "text", "python", "json"), f"No rule runs this block: {content}"
        getattr(reader, language)(content)
