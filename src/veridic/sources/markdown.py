"""Markdown and MDX, read as the page that they render to."""

from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from veridic.records import Document
from veridic.sources import html
from veridic.sources.dialects import without_call_outs, without_components
from veridic.sources.draft import Draft
from veridic.sources.front_matter import split_front_matter
from veridic.sources.streams import Stream

# Only mentioned in prose, and so never closed, these would hide the rest of the page.
_SWALLOWING_TAGS = ("title", "script", "style", "textarea", "iframe", "xmp", "plaintext", "noembed", "noframes")


@cache
def _parser(is_mdx: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin).use(tasklists_plugin)
    return parser.disable("code") if is_mdx else parser  # there, what is indented is inside a component


def read(stream: Stream) -> Iterator[Document]:
    stated, body = split_front_matter(stream.text())
    is_mdx = stream.extension == ".mdx"
    markup = _parser(is_mdx).render(without_call_outs(without_components(body) if is_mdx else body))
    for tag in _SWALLOWING_TAGS:
        if f"</{tag}" not in markup:
            markup = markup.replace(f"<{tag}", f"&lt;{tag}")
    page = html.parse(stream, markup)
    html.drop(page, page.xpath("//*[@class='footnote-ref' or @class='footnote-backref']"))
    draft = Draft(stream, stated.get("title"))
    html.add_page(draft, page)
    yield draft.finish(url=stated.get("url") or stated.get("link"), date=stated.get("date"))
