"""A folder that any web server can serve, and the same as a zip for itch.io."""

import hashlib
import html
import io
import json
from contextlib import suppress
from pathlib import Path
from string import Template

from editor.formats.shipping.archives import packed, unzipped, zipped
from editor.formats.shipping.contents import game_icon
from editor.formats.shipping.sources import engine_notice, engine_sources, plugin_modules, plugin_sources
from editor.formats.shipping.web_bytecode import compiled
from editor.formats.shipping.web_plugins import require_fit_for_browsers
from editor.formats.shipping.web_runtime import LOCK, PYODIDE, Files, fetch_runtime
from editor.media.assets import as_png
from engine.model.frozen import FrozenMap
from engine.model.project import Project
from engine.storage.bundle import save_bundle
from engine.storage.progress import Progress
from engine.storage.spelling import file_name

_FRONT_END = "engine/player/web/"
_NOT_FOR_BROWSERS = ("engine/player/qt/", "engine/player/gamepads.py", "pydantic/v1/", "pydantic/mypy.py")
_STANDARD_LIBRARY = "python_stdlib.zip"
_NOTICE = f"""\
This game runs on Pyodide {PYODIDE}, under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/).
Its source is at https://github.com/pyodide/pyodide. It contains Python, under the Python Software Foundation
License (https://docs.python.org/3/license.html). The game also contains these libraries.
"""


def build_web(project: Project, folder: Path, progress: Progress) -> None:
    """Fills an empty folder. Raises FileError."""
    plugins = plugin_sources(project)
    require_fit_for_browsers(plugins, plugin_modules(project))
    runtime, engine = fetch_runtime(progress), engine_sources()
    libraries = {name: part for wheel in runtime.wheels.values() for name, part in unzipped(wheel).items()}
    standard = unzipped(runtime.core[_STANDARD_LIBRARY])
    standard["sitecustomize.py"] = engine[f"{_FRONT_END}startup.py"]
    code = compiled(standard | _installed(_for_browsers(libraries | engine)), runtime.core, progress)
    bundle = save_bundle(_with_plain_images(project), folder / "bundle", progress)
    content = bundle.read_bytes()
    bundle.unlink()
    progress("Packing", 0, 0)
    files = _runtime_files(runtime.core)
    manifest = {
        "code": _add_by_content(files, "code", "pack", packed(code | _installed(plugins))),
        "bundle": _add_by_content(files, "game", "twgame", content),
        "plugins": plugin_modules(project),
        "lock": {"info": json.loads(runtime.core[LOCK])["info"], "packages": {}},
        "bytes": sum(len(content) for name, content in files.items() if not name.endswith(".js")),
    }
    page = Template(engine[f"{_FRONT_END}index.html"].decode()).substitute(
        name=html.escape(project.settings.name), manifest=json.dumps(manifest).replace("<", "\\u003c")
    )
    files |= {
        "index.html": page.encode(),
        "page.js": _page_script(engine),
        "icon.png": game_icon(project),
        "licences.txt": _licences(libraries),
    }
    progress("Packing", 0, 0)
    files[f"{file_name(project.settings.name) or 'Game'}.zip"] = zipped(files)
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)


def _page_script(engine: Files) -> bytes:
    """The front end's scripts as one, which costs one request. The first has the names that all share."""
    first = f"{_FRONT_END}scripts/page.js"
    others = sorted(name for name in engine if name.startswith(f"{_FRONT_END}scripts/") and name != first)
    return b"\n".join(engine[name] for name in (first, *others))


def _add_by_content(files: Files, stem: str, suffix: str, content: bytes) -> str:
    """A new version gets a new name, so that no browser plays an old one from its cache."""
    name = f"{stem}-{hashlib.sha256(content).hexdigest()[:10]}.{suffix}"
    files[name] = content
    return name


def _for_browsers(files: Files) -> Files:
    return {
        name: content
        for name, content in files.items()
        if not (name.startswith(_NOT_FOR_BROWSERS) or name.endswith((".pyi", ".js", ".html")))
        and ".dist-info/" not in name
    }


def _installed(files: Files) -> Files:
    return {f"site-packages/{name}": content for name, content in files.items()}


def _runtime_files(core: Files) -> Files:
    """Many servers do not know .mjs, and browsers refuse a script of the wrong type."""
    served = core.keys() - {LOCK, _STANDARD_LIBRARY}
    return {f"runtime/{name.replace('.mjs', '.js')}": core[name] for name in served}


def _licences(libraries: Files) -> bytes:
    texts = (
        f"\n\n{name.partition('.dist-info/')[0]}\n\n".encode() + content
        for name, content in sorted(libraries.items())
        if ".dist-info/" in name and "LICENSE" in name
    )
    return (engine_notice() + _NOTICE).encode() + b"".join(texts)


def _with_plain_images(project: Project) -> Project:
    """A BMP, which not every browser reads alike, becomes a PNG under its old name."""
    from PIL import Image

    def plain(content: bytes) -> bytes:
        with suppress(OSError, ValueError, Image.DecompressionBombError):
            # Left to guess, Pillow would hand a PostScript file to Ghostscript.
            return as_png(Image.open(io.BytesIO(content), formats=["BMP"]).convert("RGBA"))
        return content

    return project.swap(assets=FrozenMap({path: plain(content) for path, content in project.assets.items()}))
