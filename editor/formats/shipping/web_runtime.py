"""Python for browsers: Pyodide and pydantic, pinned by hash, fetched once and cached."""

import hashlib
import http.client
import json
import tarfile
import tempfile
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from editor.formats.shipping.tools import pip, run_tool, tools_folder
from engine.player.isolation import find_program
from engine.storage.atomic import write_file
from engine.storage.errors import FileError
from engine.storage.progress import Progress

PYODIDE = "314.0.8"
RELEASES = "https://github.com/pyodide/pyodide/releases/download"
CDN = "https://cdn.jsdelivr.net/pyodide"
LOCK = "pyodide-lock.json"
_PYTHON, _PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
_TIMEOUT = 20  # seconds
Pins = Mapping[str, str]  # each file's SHA-256, by its name
Files = dict[str, bytes]
_Source = tuple[str, Pins, Callable[[Pins, Progress], Files]]  # its name, what it has, and how to fetch that

CORE: Pins = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    LOCK: "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
WHEELS: Pins = {
    "annotated_types-0.8.0-py3-none-any.whl": (
        "f072f4d804ea359e4eaf198b1af7a8b0943881a87f31bb764f8bf219bb9419e0"
    ),
    "pydantic-2.14.4-py3-none-any.whl": "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc",
    f"pydantic_core-2.50.5-cp314-cp314-{_PLATFORM}.whl": (
        "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1"
    ),
    "typing_extensions-4.16.0-py3-none-any.whl": (
        "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8"
    ),
    "typing_inspection-0.4.5-py3-none-any.whl": (
        "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39"
    ),
}


class Runtime(NamedTuple):
    core: Files
    wheels: Files


def fetch_runtime(progress: Progress) -> Runtime:
    """Raises FileError, which says what went wrong with each source."""
    release = "Pyodide's release"
    cores = ("npm", CORE, _from_npm), (release, CORE, partial(_from_release, "pyodide-core"))
    core = _first_of(cores, progress)
    own = _released_wheels(core[LOCK])
    wheels: list[_Source] = [
        ("pip", WHEELS, _from_pip),
        ("Pyodide's CDN", own, _from_cdn),
        (release, own, partial(_from_release, "pyodide")),
    ]
    return Runtime(core, _first_of(wheels, progress))


def runtime_folder() -> Path:
    return tools_folder() / f"pyodide-{PYODIDE}"


def _released_wheels(lock: bytes) -> Pins:
    """Pyodide builds a pydantic of its own, which its lock file pins."""
    wanted = {name.partition("-")[0] for name in WHEELS}
    files = {each["file_name"]: each["sha256"] for each in json.loads(lock)["packages"].values()}
    wheels = (name for name in files if name.endswith(".whl") and name.partition("-")[0] in wanted)
    return {name: files[name] for name in wheels}


def _first_of(sources: Sequence[_Source], progress: Progress) -> Files:
    """The cache is checked at each use, so a damaged file is fetched anew."""
    cache, causes = runtime_folder(), []
    for name, pins, _ in sources:
        with suppress(OSError, FileError):
            return _checked(name, {file: (cache / file).read_bytes() for file in pins}, pins)
    for name, pins, fetch in sources:
        try:
            files = _checked(name, fetch(pins, progress), pins)
        except FileError as error:
            causes.append(f"{name}: {error.cause.rstrip('.')}.")
        except (OSError, EOFError, tarfile.TarError, http.client.HTTPException) as error:
            causes.append(f"{name}: {getattr(error, 'reason', error)}.")
        else:
            with suppress(OSError, FileError):  # with no cache, the export still works
                cache.mkdir(parents=True, exist_ok=True)
                for file, content in files.items():
                    write_file(cache / file, content)
            return files
    advice = "it could not be fetched; the first web export needs the internet."
    raise FileError("Python for browsers", " ".join([advice, *causes]))


def _checked(source: str, files: Files, pins: Pins) -> Files:
    for name, pin in pins.items():
        if name not in files:
            raise FileError(source, f"it has no {name}")
        if hashlib.sha256(files[name]).hexdigest() != pin:
            raise FileError(source, f"its {name} is not the expected file")
    return {name: files[name] for name in pins}


def _members(stream: IO[bytes], pins: Pins, on_member: Callable[[], object]) -> Iterator[tuple[str, bytes]]:
    """Nothing is unpacked to disk, and the rest of the archive is left unread."""
    wanted = set(pins)
    with tarfile.open(fileobj=stream, mode="r|*") as archive:
        for member in archive:
            on_member()
            name = PurePosixPath(member.name).name
            if name in wanted and member.isfile() and (content := archive.extractfile(member)):
                wanted.remove(name)
                yield name, content.read()
            if not wanted:
                return


def _from_npm(pins: Pins, progress: Progress) -> Files:
    npm = find_program("npm")
    if npm is None:
        raise FileError("npm", "it is not installed")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        # Otherwise npm takes its settings from the nearest folder above that looks like a package.
        Path(work, "package.json").write_text("{}")
        options = "--workspaces=false", "--ignore-scripts", "--loglevel=error", "--fetch-retries=0"
        command = [npm, "pack", f"pyodide@{PYODIDE}", *options]
        run_tool("npm", command, "Fetching Pyodide", progress, Path(work))
        with Path(work, f"pyodide-{PYODIDE}.tgz").open("rb") as stream:
            return dict(_members(stream, pins, lambda: None))


def _from_pip(pins: Pins, progress: Progress) -> Files:
    command = [
        *pip(),
        *("download", "--quiet", "--disable-pip-version-check", "--retries=1", "--no-deps"),
        *("--only-binary=:all:", f"--platform={_PLATFORM}", f"--python-version={_PYTHON}"),
        *("==".join(name.split("-")[:2]) for name in pins),
    ]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        run_tool("pip", command, "Fetching pydantic", progress, Path(work))
        return {file.name: file.read_bytes() for file in Path(work).glob("*.whl")}


def _opened(folder: str, name: str) -> http.client.HTTPResponse:
    try:
        response: http.client.HTTPResponse = urllib.request.urlopen(f"{folder}/{name}", timeout=_TIMEOUT)
    except urllib.error.HTTPError as error:
        error.close()
        raise FileError(name, f"asked for {name}, the server says {error.code} {error.reason}") from None
    return response


def _from_cdn(pins: Pins, progress: Progress) -> Files:
    """It serves the full release file by file, which spares a download of over 300 MB."""
    files = {}
    for number, name in enumerate(pins):
        progress(f"Fetching {name}", number, len(pins))
        with _opened(f"{CDN}/v{PYODIDE}/full", name) as response:
            files[name] = response.read()
    return files


def _from_release(archive: str, pins: Pins, progress: Progress) -> Files:
    name = f"{archive}-{PYODIDE}.tar.bz2"
    with _opened(f"{RELEASES}/{PYODIDE}", name) as response:
        size = response.length or 0

        def on_member() -> None:
            progress(f"Fetching {name}", (size - (response.length or 0)) >> 10, size >> 10)

        return dict(_members(response, pins, on_member))
