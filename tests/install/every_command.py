"""Runs every command in one process, on the files of tests/invented.py. test_network.py traces it.

python -m tests.install.every_command FOLDER
"""

import asyncio
import os
import shlex
import signal
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread

from tests import invented
from veridic.cli.app import app

CLAIM = "'Ash Hill Mill has red walls.'"
LINES = [
    "add pages.jsonl page.html ontology.ttl --facts facts.tsv",
    "library info",
    "library verify",
    f"check {CLAIM} --effort thorough",
    f"check {CLAIM} --engine emba",
    "check 'Person 1 was born in Town 1.' --parser",
    "check --file page.html --output report.html",
    "check --answers answers.jsonl",
    "check --triples true.tsv --json",
    "check --claims few.jsonl --results results.parquet",
    "screen feed.rss page.html --check 1 --html worst.html",
    "library remove page.html",
    "eval fever few.jsonl",
    "eval pairs pairs.jsonl --first 3",
    "eval claims debate.csv",
    "eval screen news.jsonl --first 6",
    "eval graph --true true.tsv --false false.tsv",
    "add --facts facts.tsv --library facts",
    *(f"{line} --epochs 0.1" for line in invented.TRAINING.values()),
    "train decision --model reader --pairs pairs.jsonl --judge judge",
]
# Each names an address that a careless reader would fetch. The test puts in a port of its own.
BAIT = "http://127.0.0.1:PORT"
FILES = {
    "page.html": f'<link rel="stylesheet" href="{BAIT}/a.css"><img src="{BAIT}/a.png"><p>{invented.PROSE}</p>',
    "feed.rss": f'<!DOCTYPE rss SYSTEM "{BAIT}/rss.dtd"><rss version="2.0"><channel><item><link>{BAIT}</link>'
    f"<description>{invented.article('garden', 0, 20)}</description></item></channel></rss>",
    "ontology.ttl": f"<{BAIT}/a> <http://www.w3.org/2002/07/owl#imports> <{BAIT}/b> .",
    "answers.jsonl": [{"answer": invented.PROSE, "sources": [{"text": invented.PROSE, "url": BAIT}]}],
    "few.jsonl": invented.CLAIMS[:3],
}


def serve():
    """It notes its port, the one place that the trace may show a call to."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    Path("port").write_text(str(port))
    replies = []

    def visit():
        for path in ("/", "/openapi.json", "/v1/library"):
            while True:
                with socket.socket() as client, suppress(ConnectionRefusedError):
                    client.connect(("127.0.0.1", port))
                    client.sendall(f"GET {path} HTTP/1.0\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())
                    replies.append(client.makefile("rb").read().split()[1])
                    break
                time.sleep(0.1)
        os.kill(os.getpid(), signal.SIGTERM)

    Thread(target=visit, daemon=True).start()
    app(["serve", "--port", str(port)], standalone_mode=False)
    assert replies == [b"200"] * 3


async def mcp():
    from mcp import Client, StdioServerParameters

    command = str(Path(sys.executable).with_name("veridic"))
    async with Client(StdioServerParameters(command=command, args=["mcp"], env=dict(os.environ))) as agent:
        assert not (await agent.call_tool("check_claim", {"claim": invented.PROSE})).is_error


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    for line in LINES:
        print(f"$ veridic {line}", file=sys.stderr, flush=True)
        assert not app(shlex.split(line), standalone_mode=False)
    serve()
    asyncio.run(mcp())
