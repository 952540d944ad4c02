"""Compiles a web export's Python ahead, which a browser would otherwise do at every start.

Only Pyodide's own Python can, and outside a browser that takes Node, or else Deno, which pip can fetch.
With neither, the sources go as they are.
"""

import hashlib
import tempfile
from contextlib import suppress
from pathlib import Path

from editor.formats.shipping.archives import unzipped, zipped
from editor.formats.shipping.tools import fetched_tool, run_tool
from editor.formats.shipping.web_runtime import Files, runtime_folder
from engine.player.isolation import find_program
from engine.storage.atomic import write_file
from engine.storage.errors import FileError
from engine.storage.progress import Progress

DENO = "2.9.8"
_DENO_OPTIONS = "--no-config", "--no-remote", "--no-npm", "--no-prompt", "--allow-read=.", "--allow-write=."
# Bytecode is larger, so of the standard library only what the game imports is compiled.
_SCRIPT = """\
import fs from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const python = await loadPyodide();
python.FS.writeFile("/in.zip", fs.readFileSync("in.zip"));
python.runPython(`
import gc, importlib.util, marshal, pathlib, sys, zipfile

def compile_all(names):
    for name in names:
        file = pathlib.Path("/work", name)
        code = compile(file.read_bytes(), name.removeprefix("site-packages/"), "exec", dont_inherit=True)
        file.with_suffix(".pyc").write_bytes(importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
        file.unlink()

gc.disable()
with zipfile.ZipFile("/in.zip") as sources:
    sources.extractall("/work")
    names = [name for name in sources.namelist() if name.endswith(".py")]
compile_all(name for name in names if name.startswith("site-packages/"))
sys.path.insert(0, "/work/site-packages")
import engine.player.web.game
places = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
imported = {place.partition(".zip/")[2] for place in places}
compile_all(name for name in names if name in imported)
with zipfile.ZipFile("/out.zip", "w") as results:
    for file in pathlib.Path("/work").rglob("*"):
        results.write(file, file.relative_to("/work"))
`);
fs.writeFileSync("out.zip", python.FS.readFile("/out.zip"));
"""


def compiled(files: Files, core: Files, progress: Progress) -> Files:
    """With .pyc files in place of .py files, if that can be done. The last result is kept."""
    sources = zipped(files, compress=False)
    digest = hashlib.sha256(_SCRIPT.encode() + sources).hexdigest()[:24]
    kept = runtime_folder() / f"compiled-{digest}.zip"
    with suppress(OSError, ValueError):
        return unzipped(kept.read_bytes())
    inputs = {**core, "in.zip": sources, "compile.mjs": _SCRIPT.encode()}
    for runner in (_node, _deno):
        with suppress(OSError, FileError):  # such as a Node that is too old, or no internet
            result = _run_script(runner(progress), inputs, progress)
            _keep(kept, result)
            return unzipped(result)
    return files


def _node(progress: Progress) -> list[str]:
    return [_program("node")]


def _deno(progress: Progress) -> list[str]:
    folder = fetched_tool("Deno", DENO, progress)
    return [_program("deno", [folder / "bin", folder / "Scripts"]), "run", *_DENO_OPTIONS]


def _program(name: str, folders: list[Path] | None = None) -> str:
    if found := find_program(name, folders):
        return found
    raise FileError(name, "it is not installed")


def _run_script(command: list[str], inputs: Files, progress: Progress) -> bytes:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        work = Path(name).resolve()
        for file, content in inputs.items():
            (work / file).write_bytes(content)
        doing = "Compiling for a quicker start"
        env = {"DENO_DIR": str(work / "deno"), "DENO_NO_UPDATE_CHECK": "1"}
        run_tool(command[0], [*command, "compile.mjs"], doing, progress, work, **env)
        return (work / "out.zip").read_bytes()


def _keep(kept: Path, result: bytes) -> None:
    with suppress(OSError, FileError):
        for old in kept.parent.glob("compiled-*.zip"):
            old.unlink()
        write_file(kept, result)
