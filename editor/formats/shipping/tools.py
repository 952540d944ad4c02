"""Runs other programs for an export, so that it can be cancelled and a failure has its cause."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from subprocess import DEVNULL

from platformdirs import user_cache_path

from engine.player.isolation import find_program, python_command, python_path
from engine.storage.errors import FileError, os_errors_about
from engine.storage.progress import Progress

_LINES_OF_THE_CAUSE = 4


def tools_folder() -> Path:
    """Where what is fetched for an export is kept."""
    return user_cache_path("tilewright", appauthor=False)


def run_tool(
    name: str, command: Sequence[str | Path], doing: str, progress: Progress, cwd: Path, **env: str
) -> None:
    """`command` begins with a full path, and `cwd` is a folder made for the job. Raises FileError."""
    with tempfile.TemporaryFile() as output:
        env = os.environ | {"PYTHONPATH": python_path(), **env}
        with os_errors_about(name):
            process = subprocess.Popen(command, cwd=cwd, env=env, stdin=DEVNULL, stdout=output, stderr=output)
        try:
            while process.poll() is None:
                progress(doing, 0, 0)
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.1)
        finally:
            process.kill()
            process.wait()
        if process.returncode:
            output.seek(0)
            lines = output.read().decode(errors="replace").strip().splitlines()[-_LINES_OF_THE_CAUSE:]
            raise FileError(name, f"{doing[0].lower()}{doing[1:]} failed. It says: {' '.join(lines)}")


def pip() -> list[str]:
    """An environment that uv has made has none of its own."""
    if find_spec("pip"):
        return python_command("pip")
    if program := find_program("pip3") or find_program("pip"):
        return [program]
    raise FileError("pip", "it is not installed")


def fetched_tool(name: str, version: str, progress: Progress) -> Path:
    """Fetched on first use into a folder of its own, which leaves the editor's environment as it is."""
    home = tools_folder() / f"{name.lower()}-{version}-{sys.implementation.cache_tag}"
    if not home.is_dir():
        options = "--quiet", "--disable-pip-version-check", "--retries=1", "--only-binary=:all:"
        command = [*pip(), "install", *options, "--target", "fetched", f"{name}=={version}"]
        home.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home.parent) as work:
            run_tool("pip", command, f"Fetching {name}", progress, Path(work))
            if not home.is_dir():
                Path(work, "fetched").rename(home)
    return home
