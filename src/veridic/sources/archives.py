"""The members of a zip archive, once it is known that they unpack within the limit."""

import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from veridic.errors import SourceError
from veridic.sources.clutter import is_asset, is_hidden, report_assets
from veridic.sources.streams import Stream, unpacked

_BLOCK = 1 << 20
_PACKAGES = (".docx", ".odt", ".pptx", ".xlsx", ".xlsm")


def members(stream: Stream) -> Iterator[Stream]:
    try:
        with zipfile.ZipFile(stream.content) as archive:
            # zipfile gives no more than a member states. Those that are packed twice state only their outer size.
            stream.check_expansion(total := sum(member.file_size for member in archive.infolist()))
            for member in _opened(stream, archive):
                for size in _inner_sizes(member):
                    stream.check_expansion(total := total + size)
            report_assets(stream.name, [file for file, _ in _listed(archive) if is_asset(file)])
            yield from _opened(stream, archive)
    except NotImplementedError as error:
        raise SourceError(f"{stream.name} uses an unknown kind of compression ({error}). Unpack it first.") from error


def _listed(archive: zipfile.ZipFile) -> Iterator[tuple[PurePosixPath, zipfile.ZipInfo]]:
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        file = PurePosixPath(member.filename.replace("\\", "/"))  # as Windows PowerShell writes it
        is_folder = not file.name or member.filename.endswith(("/", "\\"))
        if not (is_folder or any(is_hidden(part) for part in file.parts if part != "..")):
            yield file, member


def _opened(stream: Stream, archive: zipfile.ZipFile) -> Iterator[Stream]:
    for file, member in _listed(archive):
        if is_asset(file):
            continue
        name = f"{file} in {stream.name}"
        if member.flag_bits & 1:
            raise SourceError(f"{name} is encrypted. Unpack the archive with its password first.")
        yield Stream(stream.source, name, file, archive.open(member), member.compress_size)


def _inner_sizes(member: Stream) -> Iterator[int]:
    with unpacked(member) as inner:
        if inner.extension in _PACKAGES:
            with suppress(zipfile.BadZipFile), zipfile.ZipFile(inner.content) as parts:  # its reader names the cause
                yield sum(part.file_size for part in parts.infolist())
        elif inner is not member:
            yield from map(len, iter(lambda: inner.content.read(_BLOCK), b""))
