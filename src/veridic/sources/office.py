"""What Word's, Excel's, PowerPoint's and OpenDocument's files share: each is a zip of XML parts."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from docx.opc.exceptions import OpcError
from docx.oxml.exceptions import XmlchemyError
from lxml import etree

from veridic.errors import SourceError
from veridic.sources.streams import MAX_BYTES, Stream

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # the container of encrypted files, and of Office's older formats
# Their libraries do not validate: a damaged part fails wherever it is first used.
_MALFORMED = (
    *(OpcError, XmlchemyError, etree.LxmlError, zipfile.BadZipFile, ArithmeticError, AttributeError, LookupError),
    *(OSError, RuntimeError, SyntaxError, TypeError, ValueError),
)


@contextmanager
def explained_damage(stream: Stream, kind: str) -> Iterator[None]:
    try:
        yield
    except _MALFORMED as error:
        raise SourceError(f"{stream.name} is corrupt, or not {kind}. Save it again as {stream.extension}.") from error


@contextmanager
def open_package(stream: Stream, kind: str) -> Iterator[io.BytesIO]:
    """The file, once it is known to unpack within the limits. `kind` is what it should be, such as "a workbook"."""
    data = stream.data()
    if data.startswith(_OLE_SIGNATURE):
        raise SourceError(
            f"{stream.name} is encrypted, or in Office's older format. Save it as {stream.extension}, with no password."
        )
    with explained_damage(stream, kind):
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            unpacked_size = sum(part.file_size for part in package.infolist())
        stream.check_expansion(unpacked_size)
        if unpacked_size > MAX_BYTES:
            raise stream.too_large(f"{MAX_BYTES:,} bytes when unpacked")
        yield io.BytesIO(data)


def parse_part(part: bytes) -> etree._Element:
    return etree.fromstring(part, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))
