import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import platformdirs
import pytest
from hypothesis import settings

import veridic
from veridic.cli.check import EXAMPLE

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _private_default_library(tmp_path, monkeypatch):
    monkeypatch.setenv("VERIDIC_LIBRARY", str(tmp_path / "default-library"))


@pytest.fixture(scope="session")
def example():
    library = veridic.Library.in_memory()
    assert not library.add(EXAMPLE).failed
    return library


@pytest.fixture(scope="session")
def checker(example):
    return veridic.Checker(example)


@pytest.fixture
def borrowed_cache(checker, tmp_path, monkeypatch):
    """The models that are converted already are used, and no new conversion is left behind."""
    checker.load()
    real = Path(os.environ.get("VERIDIC_CACHE") or platformdirs.user_cache_dir("veridic"))
    (cache := tmp_path / "cache").mkdir()
    for model in real.glob("*/model.onnx"):
        (cache / model.parent.name).symlink_to(model.parent)
    monkeypatch.setenv("VERIDIC_CACHE", str(cache))


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def command(tmp_path):
    """Runs the real command, in its own process."""

    def run(*arguments, before="", **options):
        program = f"{before}\nfrom veridic.cli.app import main\nmain()"
        line = [sys.executable, "-c", program, *map(str, arguments)]
        return subprocess.run(line, capture_output=True, encoding="utf-8", cwd=tmp_path, timeout=600, **options)

    return run


@pytest.fixture(scope="module")  # while Playwright runs, no other test can start an event loop
def browser():
    """The system's Chromium, or else the one from `playwright install chromium`."""
    from playwright.sync_api import sync_playwright

    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens HTML as a file, or else the page at a `server`. The test fails if the page raises, breaks its own policy,
    or asks anyone else for anything."""
    contexts, complaints, numbers = [], [], count()

    def open_page(html="", server=None, **options):
        file = tmp_path / f"page-{next(numbers)}.html"
        file.write_bytes(html.encode() if isinstance(html, str) else html)
        address = f"{server}/" if server else file.as_uri()
        contexts.append(browser.new_context(offline=not server, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", complaints.append)
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        page.on("request", lambda request: request.url.startswith(address) or complaints.append(request.url))
        page.goto(address)
        return page

    open_page.complaints = complaints
    yield open_page
    for context in contexts:
        context.close()
    assert not complaints
