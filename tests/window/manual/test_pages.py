"""What the manual points to is there."""

import re

import pytest
from typer.main import get_command

from editor.cli.commands import app
from editor.shipped_projects import README
from editor.ui.help.manual import anchor_of, headings_of, pages
from editor.ui.main_window import menu_layout as placement
from editor.ui.main_window.features import all_actions

ROOT = README.parent
FILES = [
    README,
    ROOT / "CONTRIBUTING.md",
    ROOT / "resources/README.md",
    *sorted((ROOT / "docs").glob("*.md")),
]
each_file = pytest.mark.parametrize("file", FILES, ids=lambda file: file.relative_to(ROOT).as_posix())


def prose(file):
    return " ".join(re.sub(r"```.*?```", "", file.read_text("utf-8"), flags=re.DOTALL).split())


def links(file):
    for target in re.findall(r"\]\(([^)]+)\)", prose(file)):
        path, _, anchor = target.partition("#")
        yield (file.parent / path).resolve() if path else file, anchor


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert {page.file for page in pages().values()} == set((ROOT / "docs").glob("*.md"))
    assert set((ROOT / "docs/images").iterdir()) <= {target for file in FILES for target, _ in links(file)}


@each_file
def test_links_lead_somewhere(file):
    for target, anchor in links(file):
        assert target.is_file()
        assert not anchor or anchor in map(anchor_of, headings_of(target.read_text("utf-8"))), target


@each_file
def test_menu_entries_are_where_they_are_said_to_be(file):
    actions = all_actions()
    menus = {
        title.replace("&", ""): [actions[key].title if key in actions else key[1:] for key in entries.split()]
        for title, entries in placement.MENUS.items()
    }
    for menu, entry in re.findall(r"\*\*(\w+) › ([^*›]+?)(?: ›[^*]+)?\*\*", prose(file)):
        assert menu == "Database" or any(title.startswith(entry) for title in menus[menu]), (
            f"{menu} › {entry}"
        )


@each_file
def test_files_of_the_source_are_where_they_are_said_to_be(file):
    for path in re.findall(r"`((?:engine|editor|tests|benchmarks)/[\w/.]+)`", prose(file)):
        assert (ROOT / path).exists() or (ROOT / "tests" / path).exists() or path == "editor/data/"


def test_every_command_and_option_is_on_the_command_lines_page():
    rows = pages()["command-line"].text.splitlines()
    for name, command in get_command(app).commands.items():
        said = " ".join(row for row in rows if row.startswith(f"| `tilewright {name}"))
        assert said or command.hidden, name
        for option in command.params:
            assert option.param_type_name == "argument" or any(flag in said for flag in option.opts), option
