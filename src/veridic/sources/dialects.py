"""What documentation tools add to Markdown, rewritten as plain Markdown: MDX's components, call-outs and tabs."""

import re

# Code is matched only to step over it. A fence that is never closed runs to the end.
_CODE = (
    r"(?P<code>^[ \t]*+(?P<fence>`{3,}+(?![^`\n]*+`)|~{3,}+)(?s:.*?)(?:^[ \t]*+(?P=fence)[`~]*+[ \t]*+$|\Z)"
    r"|(?<!`)(?P<ticks>`{1,2}+)(?:[^`\n]|\n(?!\n)){1,500}+(?P=ticks))"
)
_STRING = r"""(?:"[^"\n]*+"|'[^'\n]*+')"""
_BRACES = r"\{(?:[^{}]++|\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\})*+\}"
_COMPONENT = rf"</?(?:[A-Z][\w.]*+(?P<attributes>(?:{_STRING}|{_BRACES}|[^<>{{}}\"'])*+))?>"
_MDX = re.compile(
    rf"{_CODE}|(?P<script>(?<![^\n]\n)^(?:import|export) [^\n]*+(?:\n[^\n]++)*+)"
    rf"|\{{/\*(?s:.*?)(?:\*/\}}|\Z)|(?P<alone>^[ \t]*+)?(?P<component>{_COMPONENT})(?P<last>[ \t]*+$)?",
    re.MULTILINE,
)
_SCRIPT = re.compile(r"""import .*['"]|import \{|export (?:const|default|function|let|var|async|class|\{|\*)""")
_CAPTION = re.compile(rf"""\b(?:title|label|description|text)=({_STRING})""")
_EXTRAS = re.compile(
    rf"{_CODE}|^(?P<margin>[ \t]*+):{{3,}}+ ?\{{?[\w-]*+\}}?(?P<caption>[^\n]*+)"  # Docusaurus, MyST, VitePress
    r'|^(?:!!!|\?\?\?\+?|===) (?=[a-z"])[\w -]*+(?P<heading>"[^\n]*+)?$(?P<body>(?:\n++(?: {4}|\t)[^\n]*+)*+)'  # MkDocs
    r"|\\?\{ ?#[\w-]++ ?\}[ \t]*+$|(?<=^> )\[![A-Z]++\]",  # a heading's id, and GitHub's call-outs
    re.MULTILINE,
)
_INDENT = re.compile(r"^(?: {4}|\t)", re.MULTILINE)


def without_components(mdx: str) -> str:
    """A component's text is kept, with its title or label. What it would compute is not known."""
    return _MDX.sub(_component_text, mdx)


def _component_text(found: re.Match[str]) -> str:
    if found["code"] or (found["script"] and not _SCRIPT.match(found["script"])):
        return found[0]
    captions = [caption[1:-1] for caption in _CAPTION.findall(found["attributes"] or "")]
    margin = found["alone"] or ""
    if found["alone"] is not None and found["last"] is not None:
        return "".join(f"\n{margin}{caption}\n" for caption in captions)
    return margin + "".join(f"{caption} " for caption in captions)


def without_call_outs(markdown: str) -> str:
    return _EXTRAS.sub(_call_out_text, markdown)


def _call_out_text(found: re.Match[str]) -> str:
    if found["caption"] is not None:
        return f"\n{found['margin']}{found['caption'].partition('{')[0].strip(' []')}\n"
    if found["body"] is not None:
        heading = (found["heading"] or "").strip('" ')
        return f"\n{heading}\n{without_call_outs(_INDENT.sub('', found['body']))}\n"
    return found["code"] or ""
