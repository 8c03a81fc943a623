"""What the pages of one dump share, and what is left out of all of them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from veridic.records import Document, Mention
from veridic.sources.draft import Draft, iso_date
from veridic.sources.links import wiki_path
from veridic.sources.streams import Stream

APPENDICES = frozenset(
    {"references", "notes", "footnotes", "citations", "sources", "works cited", "notes and references"}
    | {"see also", "further reading", "external links", "related pages", "other websites"}
)
_DUMP_DATE = re.compile(r"(?<!\d)(20\d\d)-?(\d\d)-?(\d\d)(?!\d)")
_WIKIPEDIA = re.compile(r"(simple|[a-z]{2,3})wiki")


def dump_date(name: str) -> str | None:
    """Wikimedia states a dump's date only in its name."""
    stated = _DUMP_DATE.search(name)
    return iso_date("-".join(stated.groups())) if stated else None


def wikipedia_base(database: str) -> str | None:
    wiki = _WIKIPEDIA.fullmatch(database)
    return f"https://{wiki[1]}.wikipedia.org/wiki/" if wiki else None


@dataclass(frozen=True, slots=True)
class Wiki:
    stream: Stream
    openings: bool  # whether to stop at each page's first heading
    base: str | None = None  # a page's address, less its title
    date: str | None = None

    def finish(self, draft: Draft, mentions: Iterable[Mention] = (), edited: str | None = None) -> Document:
        """A page is dated as its dump is or, failing that, by its last edit."""
        title = draft.title or ""
        page = draft.finish(id=title.replace(" ", "_"), url=self.base and self.base + wiki_path(title))
        return replace(page, date=self.date or iso_date(edited), mentions=tuple(mentions))
