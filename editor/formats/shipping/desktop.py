"""A folder with a program for this system, made by PyInstaller."""

import io
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from editor.formats.shipping.contents import game_icon
from editor.formats.shipping.sources import engine_notice, engine_sources, is_junk, plugin_modules
from editor.formats.shipping.tools import fetched_tool, run_tool
from engine.model.project import Project
from engine.player import gamepads
from engine.player.isolation import python_command, python_path
from engine.storage.bundle import save_bundle
from engine.storage.progress import Progress
from engine.storage.spelling import file_name

PYINSTALLER = "6.22.3"
# The libraries would pull in these, which a game never imports.
_LEFT_OUT = "editor numpy scipy PIL mypy hypothesis rich pygments setuptools tkinter pytest sdl2dll"
_PROGRAM = """\
import importlib, json, pathlib, sys

from engine.player.launch import main

here = pathlib.Path(sys._MEIPASS)
for module in json.loads((here / "plugins.json").read_bytes()):
    importlib.import_module(module)
joins = any(argument.startswith("--join") for argument in sys.argv[1:])
sys.exit(main([str(here / "game.twgame")] * (not joins) + sys.argv[1:], pathlib.Path(sys.executable).name))
"""
_NOTICE = """\
This program contains PyQt6, which is licensed under the GNU General Public License, version 3
(https://www.gnu.org/licenses/gpl-3.0.html). Whoever passes the program on must do so under that licence.
The source code of the engine is in _internal/source.
It also contains Python, Qt and pydantic, under their own licences.
"""
_SDL_NOTICE = """\
It reads gamepads with SDL 2 (https://www.libsdl.org), by Sam Lantinga, under the zlib licence
(https://www.zlib.net/zlib_license.html).
"""


def _write_sources(folder: Path) -> None:
    for name, content in engine_sources().items():
        if not name.startswith("engine/player/web/"):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


def _clear_junk(inside: Path, modules: list[str]) -> None:
    """PyInstaller copies all that lies in a plug-in's package, and pip's note of the folder it came from."""
    found = (file for module in modules for file in (inside / module.partition(".")[0]).rglob("*"))
    junk = [file for file in found if file.is_file() and is_junk(file.relative_to(inside))]
    for file in {*junk, *inside.glob("*.dist-info/direct_url.json")}:
        file.unlink()


def _add_gamepad_library(inside: Path) -> str:
    """Of that package, only SDL itself. Returns its notice, which is empty if it is not installed."""
    if (library := gamepads.sdl_library()) is None:
        return ""
    folder, name = library
    target = inside / gamepads.PACKAGE / name
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(folder / name, target)
    return _SDL_NOTICE


def build_desktop(project: Project, folder: Path, progress: Progress) -> None:
    """It is built under a fixed name and renamed, since PyInstaller would write the title into code."""
    from PIL import Image

    tool = fetched_tool("PyInstaller", PYINSTALLER, progress)
    modules, icon = plugin_modules(project), game_icon(project)
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        _write_sources(work)
        (work / "game.py").write_text(_PROGRAM)
        Image.open(io.BytesIO(icon)).save(work / "icon.ico")
        options = [
            *("--noconfirm", "--noupx", "--log-level=WARN", "--paths=."),
            "--add-data=engine/model/pixel_font.json:engine/model",
            *(f"--exclude-module={module}" for module in _LEFT_OUT.split()),
            *(f"--collect-all={module.partition('.')[0]}" for module in modules),
            *(f"--hidden-import={module}" for module in modules),
            *(("--windowed", "--icon=icon.ico") if sys.platform == "win32" else ()),
        ]
        path = os.pathsep.join(filter(None, (str(work), str(tool), python_path())))
        command = python_command("PyInstaller", *options, "game.py")
        run_tool("PyInstaller", command, "Building the program", progress, work, PYTHONPATH=path)
        for entry in (work / "dist/game").iterdir():
            shutil.move(entry, folder)
    inside = folder / "_internal"
    suffix = ".exe" if sys.platform == "win32" else ""
    title = file_name(project.settings.name).lstrip("_") or "Game"
    (folder / f"game{suffix}").rename(folder / f"{title}{suffix}")
    _clear_junk(inside, modules)
    save_bundle(project, inside / "game.twgame", progress)
    (inside / "plugins.json").write_text(json.dumps(modules))
    (inside / "icon.png").write_bytes(icon)
    _write_sources(inside / "source")
    notice = engine_notice() + _NOTICE + _add_gamepad_library(inside)
    (folder / f"{title} licence.txt").write_text(notice, "utf-8")
