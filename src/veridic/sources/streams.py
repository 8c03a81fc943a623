"""Files to bytes and lines: decompressed, decoded, and within the size limits."""

import bz2
import gzip
import io
import lzma
import stat
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import IO, Any, cast

from veridic.errors import SourceError

MAX_CHARACTERS = 50_000_000  # in one document, or one row
MAX_BYTES = 250_000_000  # of a PDF, a message or an Office file
MAX_EXPANSION = 200  # text shrinks about 4 times, and a decompression bomb 1,000 times or more

_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_LINE_COST = 16  # in characters: a bomb of empty lines is slow to read, and must reach the limit sooner
_ENCODING_SAMPLE = 1 << 20


@dataclass(frozen=True, slots=True)
class Stream:
    """An open file, or a member of an archive, to be read once."""

    source: str  # the path that was opened
    name: str  # as messages call it
    file: PurePath
    content: IO[bytes]
    stored_size: int | None = None  # unknown for a pipe
    limit: int | None = None  # on a document's characters, where its reader can take fewer than a library

    @property
    def extension(self) -> str:
        return self.file.suffix.lower()

    def too_large(self, limit: str) -> SourceError:
        return SourceError(f"{self.name} is over the size limit ({limit}). Split it into smaller files.")

    def check_length(self, characters: int) -> None:
        if characters > (limit := self.limit or MAX_CHARACTERS):
            raise self.too_large(f"{limit:,} characters in a document")

    def check_expansion(self, unpacked_size: int) -> None:
        if self.stored_size and unpacked_size > max(MAX_CHARACTERS, MAX_EXPANSION * self.stored_size):
            raise self.too_large(f"it unpacks to more than {MAX_EXPANSION} times its size")

    def data(self) -> bytes:
        data = self.content.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise self.too_large(f"{MAX_BYTES:,} bytes")
        return data

    def _decoded(self, newline: str | None = None) -> io.TextIOWrapper:
        import chardet

        buffer = io.BufferedReader(self.content, _ENCODING_SAMPLE)  # type: ignore[type-var]
        if len(sample := buffer.peek()) == _ENCODING_SAMPLE:  # so it may end inside a character
            sample = sample.rstrip(bytes(range(128, 256)))
        encoding = chardet.detect(
            sample, max_bytes=_ENCODING_SAMPLE, include_encodings=_ENCODINGS, no_match_encoding="utf-8"
        )["encoding"]
        if encoding is None:
            raise SourceError(f"{self.name} holds binary data, not text. Check its extension, or save it as UTF-8.")
        return io.TextIOWrapper(buffer, "utf-8" if encoding == "ascii" else encoding, newline=newline)

    def lines(self) -> Iterator[str]:
        """Yield each line with its end, which is always written as a line feed."""
        total = 0
        with self._decoded() as text:
            while line := text.readline(MAX_CHARACTERS + 1):
                total += max(len(line), _LINE_COST)
                if len(line) > MAX_CHARACTERS:
                    raise self.too_large(f"{MAX_CHARACTERS:,} characters in a line")
                self.check_expansion(total)
                yield line

    def joined(self, lines: Iterable[str]) -> str:
        """Lines that were already begun, as one document."""
        text = io.StringIO()
        for line in lines:
            self.check_length(text.tell() + len(line))
            text.write(line)
        return text.getvalue()

    def text(self, limit: int | None = None) -> str:
        """The stream's own limit does not apply: markup may be far longer than the text that it gives."""
        return replace(self, limit=limit)._whole(newline=None)

    def verbatim(self) -> str:
        """The text with its line ends as they were saved."""
        return self._whole(newline="")

    def _whole(self, newline: str | None) -> str:
        with self._decoded(newline) as decoded:
            text = decoded.read((self.limit or MAX_CHARACTERS) + 1)
        self.check_length(len(text))
        return text


@contextmanager
def explained_failures(name: str) -> Iterator[None]:
    """Turn what the system, a decompressor or a decoder raises into an error with a remedy."""
    try:
        yield
    except FileNotFoundError as error:
        raise SourceError(f"{name} does not exist. Check the path.") from error
    except UnicodeError as error:
        raise SourceError(f"{name} mixes text encodings, or uses an unknown one. Save it as UTF-8.") from error
    except (OSError, EOFError, zlib.error, ValueError, lzma.LZMAError, zipfile.BadZipFile) as error:
        if isinstance(error, OSError) and error.errno:  # decompressors raise OSError without a number
            raise SourceError(f"{name} cannot be read ({error.strerror}). Check its path and permissions.") from error
        raise SourceError(f"{name} is corrupt or cut short ({error}). Copy or download it again.") from error


@contextmanager
def unpacked(stream: Stream) -> Iterator[Stream]:
    """Decompress a stream if its extension says so, and close it afterwards."""
    with explained_failures(stream.name), stream.content:
        if decompress := _DECOMPRESSORS.get(stream.extension):
            stream = replace(stream, file=PurePath(stream.file.stem), content=decompress(stream.content))
        yield stream


@contextmanager
def open_stream(path: Path) -> Iterator[Stream]:
    with explained_failures(str(path)):
        status = path.stat()
        # Opening a pipe would wait for a writer. Opening a folder fails, with its own cause.
        if not (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)):
            raise SourceError(f"{path} is a pipe, socket or device, not a file. Save its content to a file.")
        with unpacked(Stream(str(path), str(path), path, path.open("rb"), status.st_size)) as stream:
            yield stream


class _StandardInput(io.RawIOBase):
    """Hands over bytes as soon as they arrive, and leaves standard input open when it is closed."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return cast(io.BufferedIOBase, sys.stdin.buffer).readinto1(buffer)


def open_standard_input() -> AbstractContextManager[Stream]:
    return unpacked(Stream("-", "standard input", PurePath(), cast(IO[bytes], _StandardInput())))


def open_input(path: str | Path) -> AbstractContextManager[Stream]:
    """A file, or standard input when the path is `-`."""
    return open_standard_input() if str(path) == "-" else open_stream(Path(path))


def read_lines(path: Path) -> Iterator[str]:
    """Yield a file's lines, decompressed and decoded, without their ends."""
    with open_stream(path) as stream:
        for line in stream.lines():
            yield line.removesuffix("\n")
