"""The names of functions, options and files, which are one word each however they are punctuated."""

import re

# follow_redirects, httpx.get(), .text, --no-cache, timeout=None, HTTP/2. "e.g." and "and/or" are none.
CODE_WORD = re.compile(
    r"(?<![\w.])(?=--[a-z]{2}|\.[a-z]{2}|[A-Z]{2,}/\d|[a-zA-Z][a-zA-Z\d]+(?:_\w|\.[a-zA-Z_]\w|\(\)|=))"
    r"(?:--[a-z-]*|\.)?\w+(?:[./]\w+)*(?:\([^()\s]{0,60}\))?(?:=(?:[\w'\"-]+(?:\.\w+)*)?)?"
)
