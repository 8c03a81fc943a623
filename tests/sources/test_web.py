import gzip
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from veridic.claims.article import read_articles
from veridic.errors import SourceError
from veridic.sources import web

PAGE = b"<nav>Home</nav><h1>Mill</h1><p>It opened in 1902.</p>"
HTML = {"Content-Type": "text/html; charset=utf-8"}
ANSWERS = {
    "/caf%C3%A9.php": (200, HTML, PAGE),
    "/packed": (200, {**HTML, "Content-Encoding": "gzip"}, gzip.compress(PAGE)),
    "/moved": (302, {"Location": "/packed"}, b""),
    "/notes.md": (200, {"Content-Type": "text/plain"}, b"It *opened*.\r\n"),
    "/circle": (302, {"Location": "/circle"}, b""),
    "/gone": (404, HTML, PAGE),
    "/short": (200, {**HTML, "Content-Length": "999"}, PAGE),
    "/announced": (200, {**HTML, "Content-Length": "1001"}, b""),
    "/endless": (200, HTML, PAGE * 100),
}


@pytest.fixture(scope="module")
def site():
    finished = Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path == "/silent":
                finished.wait()
                return
            status, headers, body = ANSWERS[self.path]
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            with suppress(ConnectionError):
                self.end_headers()
                self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        finished.set()
        server.shutdown()


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.mark.parametrize("path", ["/café.php", "/packed", "/moved"])
def test_a_page(site, path):
    (article,) = read_articles(site + path)
    assert (article.text, article.title, article.url) == ("Mill\n\nIt opened in 1902.", "Mill", site + path)


def test_plain_text_keeps_its_characters(site):
    assert next(read_articles(f"{site}/notes.md")).text == "It *opened*.\r\n"


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/gone", "status 404"),
        ("/circle", "status 302"),
        ("/short", "cut short"),
        ("/announced", "size limit"),
        ("/endless", "size limit"),
    ],
)
def test_failures_name_the_address_and_the_cause(site, monkeypatch, path, cause):
    monkeypatch.setattr(web, "MAX_DOWNLOAD", 1000)
    with pytest.raises(SourceError, match=f"{path} .*{cause}"):
        list(read_articles(site + path))


def test_a_silent_server_is_given_up_on(site, monkeypatch):
    monkeypatch.setattr(web, "TIMEOUT", 0.2)
    with pytest.raises(SourceError, match="timed out"):
        list(read_articles(f"{site}/silent"))
