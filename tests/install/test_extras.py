import shlex
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.install.installed import NEEDING
from veridic.errors import needs_extra

ROOT = Path(__file__).parents[2]
EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["optional-dependencies"]


@pytest.mark.parametrize("extra", sorted(EXTRAS.keys() - {"dev"}))
def test_the_advice_names_the_extras_packages_and_never_ours(extra):
    words = shlex.split(needs_extra("This", extra).partition("Run: ")[2])
    assert set(map(Requirement, words[-len(EXTRAS[extra]) :])) == set(map(Requirement, EXTRAS[extra]))
    assert "install" in words and not any(word.startswith("veridic") for word in words)
    assert extra in NEEDING and f"| `{extra}` |" in (ROOT / "docs/install.md").read_text(encoding="utf-8")
