"""Errors that a user can act on. Each message names the thing, the cause and the remedy."""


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
