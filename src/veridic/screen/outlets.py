"""What gives an outlet away. Labels describe sites, so a model that saw these would learn names, not style."""

import re
from collections.abc import Iterable

from veridic.screen.furniture import blank

_NAMES = """Reuters|Associated Press|AP|AFP|Agence France-Presse|UPI|Xinhua|Bloomberg|Getty(?: Images)?|CNN|BBC|NPR|PBS
|MSNBC|CNBC|(?:ABC|CBS|NBC|Fox|Sky)(?: News)?|Al Jazeera|New York (?:Times|Post)|NYT|Los Angeles Times|Financial Times
|Washington (?:Post|Times|Examiner)|Wall Street Journal|WSJ|USA Today|Guardian|Daily (?:Mail|Caller|Beast|Wire)|Politico
|Huffington Post|HuffPost|BuzzFeed(?: News)?|Newsweek|Breitbart(?: News)?|InfoWars|Onion|Babylon Bee|Sputnik|RT"""
_KNOWN = re.compile(rf"\b(?:[Tt]he |THE )?(?=[A-Z])(?i:{''.join(_NAMES.splitlines())})\b(?:['\u2019]s\b)?")
_ADDRESS = re.compile(
    r"(?<![\w.@-])(?:(?:https?://|www\.|@)\S+|[\w.@-]{1,80}\.(?:com|org|net|co|info|news|us|tv|io|ly|uk|ca)\b[\w./-]*)"
)
# Such as "LONDON (Agency) -" and "DAYTON, Ohio—".
_DATELINE = re.compile(
    r"(?:(?:[A-Z][\w.,/'-]{0,30} ){0,5}\([^()\n]{2,40}\) ?[-\u2013\u2014:]"
    r"|[A-Z][A-Z.]{2}[A-Z./ ]{0,30}(?:, [A-Z][\w.]{1,15}(?: [A-Z][\w.]{1,15})?)?(?: ?[\u2013\u2014]| -+ |  ))"
)
_OPENING = re.compile(r"[^\w(]*(?:\( *\)\W*)?")
_SIGNATURE = re.compile(r"(?: (?:[|\u00bb\u2022] [^|]{1,40}|[-\u2013\u2014](?: [A-Z][\w.'\u2019]*){1,4})){1,3}$")
_CAPITALISED_RUN = re.compile(r"\b[A-Z\d]\w*(?: (?:(?:of|the|and|for|on|in) )*[A-Z\d]\w*){0,5}")
_WORD = re.compile(r"\w+")
_HOST = re.compile(r"(?:\w+://)?(?:[^/@]*@)?(?:www\d?\.)?([^/:?#]*)")
_SHORTEST_NAME = 7  # "time", "hill" and "nation" are words first


def site_of(address: str) -> str:
    """A domain or a link, as a bare host. Any other name for a site is kept."""
    host = _HOST.match(address := address.strip().lower())
    return host[1] if host and "." in host[1] else address


def site_name(site: str) -> str:
    """The longest part of a host, as its name would read with no spaces: example.com is "example"."""
    parts = [part for part in site.split(".") if part not in ("wordpress", "blogspot")]
    return "".join(_WORD.findall(max(parts[:-1] or parts or [""], key=len))).removeprefix("the")


class Outlets:
    def __init__(self, sites: Iterable[str] = ()) -> None:
        self.names = frozenset(name for name in map(site_name, sites) if len(name) >= _SHORTEST_NAME)

    def hide(self, text: str, site: str | None = None) -> str:
        """Blank out links, and the names of `site` and of known outlets. Offsets do not change."""
        text = _KNOWN.sub(blank, _ADDRESS.sub(blank, text))
        own = site_name(site) if site else None
        return _CAPITALISED_RUN.sub(lambda run: self._without_names(run[0], own), text)

    def hide_in_title(self, title: str, site: str | None = None) -> str:
        return self.hide(_SIGNATURE.sub(blank, title), site)

    def hide_in_text(self, text: str, site: str | None = None) -> str:
        text = self.hide(text, site)
        opening = _OPENING.match(text)
        dateline = opening and _DATELINE.match(text, opening.end())
        return text[dateline.end() :].rjust(len(text)) if dateline else text

    def _without_names(self, run: str, own: str | None) -> str:
        words = run.split(" ")
        for first in range(len(words)):
            name = ""
            for last in range(first, len(words)):
                name += words[last].lower()
                if (bare := name.removeprefix("the")) and (bare in self.names or bare == own):
                    words[first : last + 1] = (" " * len(word) for word in words[first : last + 1])
                    break
        return " ".join(words)
