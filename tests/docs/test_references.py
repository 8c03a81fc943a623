"""What the manual names in its prose exists: pages, sections, figures, commands, options, variables and files."""

import re

import pytest
from typer.main import get_command

from tests.docs.manual import PAGES, ROOT, blocks, links, sections, spans
from veridic.cli.app import app

SOURCE = ROOT / "src/veridic"
FOREIGN = {"--disable-usage-stats", "--force"}  # other programs' options, which the manual mentions
CARDS = sorted(SOURCE.glob("weights/**/*.md"))


def commands(command=None, name="veridic"):
    """Each command's options, by its full name. A group's are those of all its commands."""
    command = command or get_command(app)
    found = {}
    for word, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{name} {word}")
    own = (each for parameter in command.params for each in (*parameter.opts, *parameter.secondary_opts))
    return found | {name: {"--help", *own}.union(*found.values())}


def text_of(*patterns):
    return "\n".join(file.read_text(encoding="utf-8") for pattern in patterns for file in ROOT.glob(pattern))


@pytest.mark.parametrize(
    "page",
    [*PAGES, ROOT / "CHANGELOG.md", *CARDS, *ROOT.glob("[bt]*/**/*README.md")],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_links_lead_somewhere_and_a_linked_figure_is_there(page):
    broken = []
    for address, text in links(page):
        if not re.match(r"https?://", address):
            path, _, anchor = address.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in sections(target)):
                broken.append(address)
            elif re.fullmatch(r"[\d.,]+", text) and text not in re.findall(
                r"\d+(?:[.,]\d+)*", sections(target)[anchor]
            ):
                broken.append(f"{text} is not in {address}")
    assert not broken


def test_the_readme_lists_every_page():
    assert {ROOT / address for address, _ in links(PAGES[0])} >= set(PAGES[1:])


@pytest.mark.parametrize("page", [*PAGES, *CARDS], ids=lambda page: str(page.relative_to(ROOT)))
def test_commands_and_options_exist(page):
    known = commands()
    of_scripts = set(re.findall(r'"(--[a-z-]+)"', text_of("benchmarks/*.py"))) | FOREIGN
    fenced = (
        line for each in blocks(page) if each.info == "sh" for line in each.content.replace("\\\n", "").splitlines()
    )
    for span in (*spans(page), *(line.partition(" #")[0] for line in fenced)):
        options = set(re.findall(r"(?<!\S)--[a-z-]+", span))
        if span.startswith("--"):
            assert options <= known["veridic"] | of_scripts, span
        elif re.match(r"(veridic|add|check|screen|serve|train|eval|library) ", span):
            words = ["veridic", *span.removeprefix("veridic ").split()]
            name = next(name for size in (3, 2, 1) if (name := " ".join(words[:size])) in known)
            is_group = any(other.startswith(f"{name} ") for other in known)
            assert options <= known[name], span
            assert not (is_group and re.match(r"\w", "".join(words[len(name.split()) :]))), span


def test_every_command_and_option_is_in_the_manual():
    manual = text_of("README.md", "docs/*.md")
    named = {*re.findall(r"--[a-z-]+", manual), "--help", "--borrow"}  # the last is hidden
    options = {each for each in commands()["veridic"] if each.startswith("--") and not each.startswith("--no-")}
    assert options - named == set()
    assert [name for name in commands() if name not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_variables_and_source_files_exist(page):
    source = text_of("src/**/*.py")
    assert [name for name in re.findall(r"VERIDIC_[A-Z_]+", page.read_text("utf-8")) if f'"{name}"' not in source] == []
    for span in spans(page):
        path = span.partition(" ")[0]
        if re.fullmatch(r"[\w/]+/\w+\.py|(benchmarks|tests|src)/[\w/.]*", path):
            assert (ROOT / path).exists() or (SOURCE / path).exists(), span
