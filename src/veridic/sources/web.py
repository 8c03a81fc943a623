"""A page or a file at an address that the user gave."""

import io
import time
from contextlib import AbstractContextManager, closing
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from veridic.errors import SourceError
from veridic.sources.streams import Stream, unpacked

if TYPE_CHECKING:
    import httpx2

MAX_DOWNLOAD = 50_000_000  # bytes
TIMEOUT = 30.0  # seconds

_EXTENSIONS = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/markdown": ".md",
    "text/csv": ".csv",
    "application/pdf": ".pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
}
# Not the client of downloads, which tells each server the user's contact address.
_HEADERS = {"User-Agent": "Veridic", "Accept-Encoding": "identity"}
_MOST_REDIRECTS = 10
_REMEDY = "Check the address, or save the page and give the file."


def is_url(place: object) -> bool:
    return isinstance(place, str) and place.lower().startswith(("http://", "https://"))


def open_url(url: str) -> AbstractContextManager[Stream]:
    import httpx2

    deadline = time.monotonic() + TIMEOUT
    try:
        with httpx2.Client(headers=_HEADERS, timeout=TIMEOUT) as client, closing(_reply(client, url)) as reply:
            if not reply.is_success:
                raise SourceError(f"{url} answered with status {reply.status_code}. {_REMEDY}")
            body, file = _download(url, reply, deadline), _file_name(reply)
    except (httpx2.HTTPError, httpx2.InvalidURL, TimeoutError, ValueError) as error:
        cause = f"it was cut short: {error}" if isinstance(error, httpx2.RemoteProtocolError) else error
        raise SourceError(f"{url} cannot be fetched ({cause}). {_REMEDY}") from error
    return unpacked(Stream(url, url, file, io.BufferedReader(io.BytesIO(body)), len(body)))


def _reply(client: "httpx2.Client", url: str) -> "httpx2.Response":
    """Left to follow a redirect, the client would first read its body, of whatever size."""
    reply = client.send(client.build_request("GET", url), stream=True)
    for _ in range(_MOST_REDIRECTS):
        if reply.next_request:
            reply.close()
            reply = client.send(reply.next_request, stream=True)
    return reply


def _download(url: str, reply: "httpx2.Response", deadline: float) -> bytes:
    """As it was sent, so that it is unpacked within the limits of any other file."""
    body, chunks = bytearray(), reply.iter_raw()
    while max(len(body), int(reply.headers.get("Content-Length", 0))) <= MAX_DOWNLOAD:
        if time.monotonic() > deadline:
            raise TimeoutError("timed out")
        if (chunk := next(chunks, None)) is None:
            return bytes(body)
        body += chunk
    raise SourceError(f"{url} is over the size limit ({MAX_DOWNLOAD:,} bytes). Save the part that you want checked.")


def _file_name(reply: "httpx2.Response") -> PurePosixPath:
    """A name whose extension says what was sent. Servers call many things plain text, so then the address decides."""
    name = PurePosixPath(reply.url.path).name or "index"
    extension = _EXTENSIONS.get(reply.headers.get("Content-Type", "").partition(";")[0].strip().lower(), "")
    name += "" if name.lower().endswith(extension) else extension
    return PurePosixPath(name + (".gz" if reply.headers.get("Content-Encoding") == "gzip" else ""))
