"""Saved email (EML), and the single-file web pages of Word and of browsers (MHT), which have the same form."""

import email.policy
import io
import logging
from collections.abc import Iterator
from dataclasses import replace
from email.errors import MessageError
from email.message import EmailMessage
from typing import Any, cast

from veridic.errors import SourceError
from veridic.records import Document
from veridic.sources import html
from veridic.sources.draft import Draft
from veridic.sources.streams import Stream
from veridic.sources.text import add_text

_LONGEST_HEADER = 2000


def _header(name: str, value: str) -> Any:
    """Only those that are used are parsed, in time that grows with the square of their length."""
    if len(value) > _LONGEST_HEADER:
        raise MessageError(f"its {name} is over {_LONGEST_HEADER:,} characters")
    return email.policy.default.header_factory(name, value)


def read(stream: Stream) -> Iterator[Document]:
    try:
        message = email.message_from_bytes(stream.data(), policy=email.policy.default.clone(header_factory=_header))
        body = cast(EmailMessage | None, message.get_body(("html", "plain")))
        if body is None or not message.keys():
            raise MessageError("it has no headers, or no text")
        text = _decoded(stream, body)
        subject, sent = message["subject"], message["date"] and message["date"].datetime
        attached = [name for part in message.walk() if part.is_attachment() and (name := part.get_filename())]
    except (MessageError, AttributeError, LookupError, OverflowError, TypeError) as error:
        raise SourceError(f"{stream.name} is not a saved message ({error}). Save it again, or as .txt.") from error
    if attached:
        logging.getLogger(__name__).warning("%s: attachments are not read: %r.", stream.name, attached)
    if stream.extension != ".eml":  # its date is that of the saving
        yield from html.read_page(stream, text)
        return
    draft = Draft(stream, subject)
    if body.get_content_subtype() == "html":
        html.add_page(draft, html.parse(stream, text))
    else:
        add_text(draft, "\n".join(line.lstrip("> ") for line in text.splitlines()))
    yield draft.finish(date=sent)


def _decoded(stream: Stream, body: EmailMessage) -> str:
    if body.get_content_charset() in (None, "unicode"):  # the second is Word's name for UTF-16
        return replace(stream, content=io.BytesIO(cast(bytes, body.get_payload(decode=True)))).text()
    stream.check_length(len(text := str(body.get_content())))
    return text
