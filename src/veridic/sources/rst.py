"""reStructuredText, with Sphinx's additions, read as the page that it renders to."""

import re
import threading
from collections.abc import Iterator
from typing import Any

from docutils import nodes
from docutils.core import publish_parts
from docutils.parsers.rst import Parser
from docutils.parsers.rst.states import Inliner
from docutils.utils import unescape
from docutils.writers.html5_polyglot import Writer

from veridic.errors import SourceError
from veridic.records import Document
from veridic.sources import html
from veridic.sources.draft import Draft
from veridic.sources.streams import Stream

MAX_LENGTH = 2_000_000  # characters: docutils' time grows faster than a file's length

_DOCUTILS = threading.Lock()  # its parsers share their state
_SETTINGS = {
    **{"_disable_config": True, "file_insertion_enabled": False, "raw_enabled": False},  # no other file is opened
    **{"report_level": 5, "halt_level": 5, "traceback": True, "line_length_limit": MAX_LENGTH},
    **{"syntax_highlight": "none", "embed_stylesheet": False, "stylesheet_path": [], "initial_header_level": 1},
    **{"doctitle_xform": False, "docinfo_xform": False, "trim_footnote_reference_space": True},
}
_DIRECTIVE = re.compile(
    r"^(?P<margin>[ \t]*+(?:[-*] +)?)\.\. ++(?P<name>\w++(?:[:.-]\w++)*+) ?::(?: (?P<argument>[^\n]*+))?$"
    r"(?P<options>(?:\n[ \t]++:[\w-]++:(?: [^\n]*+)?$)*+)",
    re.MULTILINE,
)
_TABLES = ("table", "list-table", "csv-table")
_TABLE_OPTION = re.compile(r"\n[ \t]+:(?:header|header-rows|stub-columns|delim|quote|escape):[^\n]*")
_CODE = re.compile(r"code|code-block|sourcecode|parsed-literal|doctest|test(?:code|output)|ipython|productionlist")
_NO_TEXT = re.compile(
    r"toctree|contents|index|image|raw|math|meta|include|literalinclude|highlight|(?:default-)?role|default-domain"
    r"|(?:py:)?(?:current)?module|autosummary|todo|test(?:setup|cleanup)|\w+author|tabularcolumns|graphviz|mermaid|sectnum"
)
_NO_CAPTION = re.compile(r"figure|only|container|(?:rst-|css)class|ifconfig|grid|grid-item|tab-set")
_PROSE = re.compile(r"note|warning|tip|hint|important|caution|danger|attention|error|seealso|admonition|topic|rubric")
_CHANGES = {"versionadded": "Added", "versionchanged": "Changed", "deprecated": "Deprecated"}
_TARGET = re.compile(r"\s<[^<>]*>$")
_LABELLED = {"pep": "PEP ", "rfc": "RFC "}
_MARKS = "//*[contains(@class, 'footnote-reference') or @role='doc-noteref' or @class='label' or @class='backrefs']"


def read(stream: Stream) -> Iterator[Document]:
    inliner: Any = Inliner()
    inliner.interpreted = _role_text  # docutils cannot be given roles for one document only
    text = _DIRECTIVE.sub(_plain_directive, stream.text(MAX_LENGTH))
    try:
        with _DOCUTILS:
            parts = publish_parts(text, parser=Parser(inliner=inliner), writer=Writer(), settings_overrides=_SETTINGS)
    except (AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise SourceError(f"{stream.name} has markup that docutils cannot read. Build it, and add the HTML.") from error
    page = html.parse(stream, parts["body"])
    html.drop(page, page.xpath(_MARKS))
    draft = Draft(stream)
    html.add_page(draft, page)
    yield draft.finish()


def _plain_directive(found: re.Match[str]) -> str:
    """docutils drops a directive that it does not know, with its text. Each becomes one that it does."""
    name, argument, margin = found["name"].lower(), (found["argument"] or "").strip(), found["margin"]
    if name in _TABLES:
        return f"{margin}.. {name}:: {argument}{''.join(_TABLE_OPTION.findall(found['options']))}"
    if _CODE.fullmatch(name):
        return f"{margin}.. code::\n"
    if _NO_TEXT.fullmatch(name):
        return f"{margin}.. a comment"
    if name in _CHANGES:
        version, _, remark = argument.partition(" ")
        argument = f"{_CHANGES[name]} in version {version}. {remark}"
    elif _NO_CAPTION.fullmatch(name):
        argument = ""
    elif not _PROSE.fullmatch(name):  # a function's signature, whose stars are not emphasis
        argument = argument.replace("*", r"\*")
    return f"{margin}.. compound:: {argument}"


def _role_text(_source: str, text: str, role: str, _line: int) -> tuple[list[nodes.Node], list[nodes.Node]]:
    """The words that Sphinx shows for a role such as :class:`~shop.Bicycle` or :ref:`the guide <guide>`."""
    shown = _TARGET.sub("", unescape(text, restore_backslashes=role == "math")).removeprefix("!")
    if role and shown.startswith("~"):
        shown = shown[1:].rpartition(".")[2]
    kind = nodes.superscript if role in ("sup", "superscript") else nodes.inline
    return [kind(text=_LABELLED.get(role.lower(), "") * shown.isdecimal() + shown)], []
