import asyncio
import os
import signal
import subprocess
import sys

import httpx2
import pytest
from mcp import Client, StdioServerParameters

CLAIM = "The crossing takes 35 minutes."
VERIDIC = ["-c", "from veridic.cli.app import main; main()"]


@pytest.mark.skipif(sys.platform == "win32", reason="it stops the server with SIGINT")
def test_serve_starts_without_a_library_and_logs_neither_claims_nor_names(tmp_path):
    line = [sys.executable, *VERIDIC, "serve", "--port", "0", "--effort", "fast"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            assert "The library is empty" in server.stdout.readline()
            address = server.stdout.readline().split()[3]
            assert address.startswith("http://127.0.0.1:")
            with httpx2.Client(base_url=address, timeout=300, trust_env=False) as client:
                client.put("/v1/library/files?name=ferry.md", content="The crossing takes 50 minutes.")
                assert client.post("/v1/check", json={"claim": CLAIM}).json()["verdict"] == "refuted"
                assert client.post("/v1/check", json={"text": CLAIM}).status_code == 422
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stdout.read(), server.wait()) == ("", 0)
    assert list(tmp_path.glob("default-library/.uploads/*/ferry.md"))


def test_serve_refuses_another_address_without_a_token(command, monkeypatch):
    monkeypatch.delenv("VERIDIC_TOKEN", raising=False)
    run = command("serve", "--host", "192.0.2.1", before="import socket; socket.create_server = None")
    assert run.returncode == 2
    assert "VERIDIC_TOKEN" in run.stderr


def test_serve_explains_a_port_that_is_taken(command, api):
    run = command("serve", "--port", api.base_url.port)
    assert run.returncode == 2
    assert "Choose another --port" in run.stderr


def test_mcp_without_its_extra_names_it(command):
    run = command("mcp", before="import sys; sys.modules['mcp'] = None")
    assert run.returncode == 2
    assert "needs the mcp extra" in run.stderr


def test_the_official_client_gets_the_results_of_the_api(api):
    arguments = [*VERIDIC, "mcp", "--example", "--effort", "fast"]
    answer = {"answer": CLAIM, "sources": [{"text": CLAIM, "title": "Timetable"}]}

    async def converse():
        async with Client(StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))) as agent:
            assert all(tool.annotations.read_only_hint for tool in (await agent.list_tools()).tools)
            return await asyncio.gather(
                agent.call_tool("check_claim", {"claim": CLAIM}),
                agent.call_tool("check_claims", {"claims": [CLAIM, ""]}),
                agent.call_tool("check_document", {"text": CLAIM}),
                agent.call_tool("check_answer", answer),
                agent.call_tool("check_claim", {"claim": "Who runs the ferry?"}),
            )

    one, several, document, answered, refused = asyncio.run(converse())
    assert one.structured_content == api.post("/v1/check", json={"claim": CLAIM}).json()
    assert [row.get("verdict") for row in several.structured_content["results"]] == ["refuted", None]
    assert document.structured_content == api.post("/v1/documents?stream=false", json={"text": CLAIM}).json()
    assert answered.structured_content == api.post("/v1/answers", json=answer).json()
    assert refused.is_error
    assert "open question" in refused.content[0].text
