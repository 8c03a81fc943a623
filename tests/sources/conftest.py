from collections.abc import Callable
from pathlib import Path

import pytest

from veridic.records import Document
from veridic.sources.files import read_documents


@pytest.fixture
def save(tmp_path: Path) -> Callable[[str, str | bytes], Path]:
    def write(name: str, content: str | bytes) -> Path:
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(save) -> Callable[[str, str | bytes], list[Document]]:
    return lambda name, content: list(read_documents(save(name, content)))


@pytest.fixture
def sentences(read) -> Callable[[str, str | bytes], list[str]]:
    return lambda name, content: [sentence.text for document in read(name, content) for sentence in document.sentences]
