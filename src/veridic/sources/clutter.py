"""The files in a folder or an archive that are not read."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

_HIDDEN = ("__macosx", "thumbs.db", "desktop.ini", "node_modules", "__pycache__")
_ASSETS = {
    *(".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".ico", ".bmp", ".tif", ".tiff", ".heic", ".emf"),
    *(".wmf", ".mp3", ".wav", ".mp4", ".mov", ".webm", ".woff", ".woff2", ".ttf", ".otf", ".eot", ".css", ".scss"),
    *(".less", ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".map", ".vue", ".astro", ".py", ".pyc", ".sh", ".bat"),
    *(".yml", ".yaml", ".toml", ".ini", ".cfg", ".lock", ".inv", ".doctree", ".pickle", "makefile", "dockerfile"),
    *(".c", ".h", ".cpp", ".cs", ".go", ".java", ".rb", ".rs", ".ps1", ".sql", ".drawio", ".mmd", ".puml"),
    *("cname", "codeowners", "gemfile", "rakefile", "justfile", "procfile", "_headers", "_redirects"),
    *("package.json", "package-lock.json", "tsconfig.json", "_category_.json", "_meta.json"),
    *(".thmx", "filelist.xml", "colorschememapping.xml"),  # beside a web page that Word saved
}


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _HIDDEN


def is_asset(file: PurePath) -> bool:
    """What lies beside the documents in a manual or a saved web page, and holds no prose."""
    return file.suffix.lower() in _ASSETS or file.name.lower() in _ASSETS


def report_assets(place: object, assets: Sequence[PurePath]) -> None:
    if kinds := Counter(file.suffix.lower() if file.suffix.lower() in _ASSETS else file.name for file in assets):
        counts = ", ".join(f"{count:,} {kind}" for kind, count in kinds.most_common())
        logging.getLogger(__name__).warning("%s: left out pictures, code and settings (%s).", place, counts)
