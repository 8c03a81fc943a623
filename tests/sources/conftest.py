from collections.abc import Callable

import pytest

from veridic.records import Document
from veridic.sources.files import read_documents


@pytest.fixture
def read(save) -> Callable[[str, str | bytes], list[Document]]:
    return lambda name, content: list(read_documents(save(name, content)))


@pytest.fixture
def sentences(read) -> Callable[[str, str | bytes], list[str]]:
    return lambda name, content: [sentence.text for document in read(name, content) for sentence in document.sentences]
