"""Errors that a user can act on. Each message names the thing, the cause and the remedy."""

import re
import sys

_PYTHON = f'"{sys.executable}"' if " " in sys.executable else sys.executable  # a bare `pip` may be another's


class VeridicError(Exception):
    """The base of every error that Veridic raises on purpose."""


class SourceError(VeridicError):
    """A file cannot be read."""


class LibraryError(VeridicError):
    """A library cannot be opened, searched or changed."""


class ClaimError(VeridicError):
    """A claim cannot be checked."""


class ModelError(VeridicError):
    """A model cannot be downloaded, loaded or trained."""


def refuse_newer(thing: str, found: int, newest: int, error: type[VeridicError]) -> None:
    if found > newest:
        raise error(f"{thing} has format {found}, and this Veridic reads up to format {newest}. Upgrade Veridic.")


def needs_extra(thing: str, extra: str) -> str:
    """The command names the extra's packages, and not `veridic[extra]`. So it needs no clone, and wherever it is
    pasted, it cannot fetch a stranger's package of our name."""
    from importlib.metadata import distribution  # slow to import

    installed = distribution("veridic")
    marked = (requirement.partition(";") for requirement in installed.requires or ())
    packages = " ".join(f'"{package.strip()}"' for package, _, marker in marked if extra in re.split("['\"]", marker))
    by_uv = (installed.read_text("INSTALLER") or "").strip() == "uv"  # its environments have no pip
    install = f"uv pip install --python {_PYTHON}" if by_uv else f"{_PYTHON} -m pip install"
    return f"{thing} needs the {extra} extra. Run: {install} {packages}"


def needs_spacy_model(thing: str, model: str) -> str:
    return f"{thing} needs spaCy's {model}. Run: {_PYTHON} -m spacy download {model}"
