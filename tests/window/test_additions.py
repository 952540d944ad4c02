"""The guide's examples, added to a copy of the source as the guide says, and tried there."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/architecture.md").read_text("utf-8")


def add(copy, title, after=None):
    """The file, folder and line are those that the guide names. The line goes below `after`."""
    words, code = re.search(rf"### To add {title}\n(.*?)```python\n(.*?)```", GUIDE, re.DOTALL).groups()
    named = re.findall("`(.*?)`", words)
    (copy / named[0] / re.search(r"This is `(.*?)`", words)[1]).write_text(code, "utf-8")
    if after:
        registry, line = re.search(r"`([\w/]+/\w+\.py)`[^`]*`(.*?)`", words).groups()
        registry = copy / registry
        registry.write_text(registry.read_text("utf-8").replace(after, f"{after}\n    {line}", 1), "utf-8")


def add_action(copy):
    code = re.search(r"### To add an action\n.*?```python\n(.*?)```", GUIDE, re.DOTALL)[1]
    (feature := copy / "editor/ui/tidying").mkdir()
    (feature / "__init__.py").touch()
    (feature / "actions.py").write_text(code, "utf-8")
    menus = copy / "editor/ui/main_window/menu_layout.py"
    menus.write_text(menus.read_text("utf-8").replace("map.new ", "map.new map.clear_markers ", 1), "utf-8")


def copy_with_additions(copy):
    for folder in ("editor", "engine", "resources", "sample_projects"):
        shutil.copytree(ROOT / folder, copy / folder)
    add(copy, "an event command", after="switches,")
    add_action(copy)
    add(copy, "a painting tool", after='_declared_in("ellipse")')
    add(copy, "a check")
    add(copy, "a format", after='"csv",')


@pytest.mark.slow
def test_one_file_and_at_most_one_line_add_each(tmp_path):
    copy_with_additions(tmp_path)
    trials = Path(__file__).with_name("additions_in_use.py")
    # pytest must not put the root first on the path, or the copy would not be the editor that is found.
    options = (
        "-q",
        "--import-mode=importlib",
        "-o",
        "pythonpath=",
        "-p",
        "no:cacheprovider",
        f"--basetemp={tmp_path / 'work'}",
    )
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *options, trials],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT)))},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert "6 passed" in done.stdout, done.stdout + done.stderr
