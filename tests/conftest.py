import subprocess
import sys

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
