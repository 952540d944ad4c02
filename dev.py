#!/usr/bin/env python3
"""Sets Tilewright up in .venv and runs it.

python3 dev.py run [PROJECT]    open the editor: the first time on the sample, later on its welcome page
python3 dev.py test [ARGS]      run the tests, with no display; ARGS go to pytest
python3 dev.py quick [ARGS]     run only those that are not marked slow
    --windows                   with either, on Linux: run them in Windows' Python, under Wine
python3 dev.py lint             run ruff, mypy and import-linter
python3 dev.py manual           make the manual's references and pictures anew
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
SAMPLE = ROOT / "sample_projects" / "lantern_isle"
OLDEST_PYTHON = (3, 11)
ON_ALL_CORES = ["-n", "auto", "--dist", "worksteal"]


def call(*command: object, cwd: Path = ROOT, **environment: str) -> int:
    return subprocess.call([str(word) for word in command], cwd=cwd, env={**os.environ, **environment})


def is_agreed(question: str) -> bool:
    return sys.stdin.isatty() and input(question).strip().lower() in ("y", "yes")


def install_system_packages(packages: list[str], purpose: str) -> None:
    """On Debian and Ubuntu, after asking unless root or in CI. Otherwise it says what is missing."""
    names = " ".join(packages)
    if not shutil.which("apt-get"):
        print(f"{purpose} needs what Debian calls: {names}. Install the same with your package manager.")
        return
    as_root = []
    if not (hasattr(os, "geteuid") and os.geteuid() == 0):
        question = f"{purpose} needs these system packages: {names}\nInstall them with sudo apt-get? [y/N] "
        if not (shutil.which("sudo") and (os.environ.get("CI") or is_agreed(question))):
            print(f"{purpose} needs system packages. To install them: sudo apt install {names}")
            return
        as_root = ["sudo"]
    call(*as_root, "apt-get", "update", "-qq")
    if call(*as_root, "apt-get", "install", "-y", "-qq", *packages, DEBIAN_FRONTEND="noninteractive"):
        print(f"apt-get could not install: {names}")


def make_environment() -> None:
    asking = [str(PYTHON), "-m", "pip", "--version"]
    if PYTHON.exists() and subprocess.run(asking, cwd=ROOT, capture_output=True).returncode == 0:
        return
    if importlib.util.find_spec("ensurepip") is None:
        install_system_packages([f"python3.{sys.version_info.minor}-venv"], "Making a virtual environment")
    print("Making a virtual environment in .venv", flush=True)
    if call(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit("The virtual environment could not be made.")


def install(extra: str) -> None:
    """Skipped while pyproject.toml and the checkout's place are as they were at the last install."""
    make_environment()
    stamp = VENV / f"installed-{extra or 'editor'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing Tilewright and its libraries; this takes a minute or two", flush=True)
    target = f".[{extra}]" if extra else "."
    if call(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target):
        sys.exit("pip could not install Tilewright; its message is above.")
    stamp.write_text(wanted)


def install_qt_libraries(window: bool) -> None:
    wanted = f"*missing_libraries({window}).values(), *missing_for_sound().values()"
    question = f"from engine.player.system import missing_for_sound, missing_libraries; print({wanted})"
    if packages := subprocess.check_output([PYTHON, "-c", question], cwd=ROOT, text=True).split():
        install_system_packages(packages, "Qt")


def run(arguments: list[str]) -> int:
    install("")
    install_qt_libraries(window=True)
    stamp = VENV / "has-run"
    usual = [] if stamp.exists() else [str(SAMPLE)]
    stamp.touch()
    # With -P, no code comes from the working folder, which may be a stranger's project.
    return call(PYTHON, "-P", "-m", "editor", *(arguments or usual), cwd=Path.cwd())


def test_under_wine(options: list[str]) -> int:
    if not shutil.which("micromamba"):
        sys.exit("Windows' Python comes from conda-forge. Install micromamba, and try again.")
    tools = {
        "wine": ["wine", "wine64", "fonts-dejavu-core"],
        "x86_64-w64-mingw32-ld": ["binutils-mingw-w64-x86-64"],
    }
    if missing := [
        package for tool, packages in tools.items() if not shutil.which(tool) for package in packages
    ]:
        install_system_packages(["--no-install-recommends", *missing], "Testing under Wine")
    return call(PYTHON, "-m", "tests.wine", "-m", "pytest", *options)


def test(arguments: list[str]) -> int:
    install("test")
    if "--windows" in arguments:
        return test_under_wine([each for each in arguments if each != "--windows"] or ON_ALL_CORES)
    install_qt_libraries(window=False)
    if sys.platform == "linux" and not (shutil.which("chromium") or shutil.which("chromium-browser")):
        install_system_packages(["chromium"], "Testing the web export")
    tools = {"git": "git", "objdump": "binutils"} if sys.platform == "linux" else {}
    if missing := [package for tool, package in tools.items() if not shutil.which(tool)]:
        install_system_packages(missing, "Testing merges and exports")
    options = arguments or ON_ALL_CORES
    # Tests start many processes, each of which would compile the sources anew where no bytecode is kept.
    return call(PYTHON, "-m", "pytest", *options, QT_QPA_PLATFORM="offscreen", PYTHONDONTWRITEBYTECODE="")


def quick(arguments: list[str]) -> int:
    is_plain = set(arguments) <= {"--windows"}
    return test(["-m", "not slow", *arguments, *(ON_ALL_CORES if is_plain else ())])


def manual(arguments: list[str]) -> int:
    os.environ["WRITE_MANUAL"] = "1"
    return test(["tests/window/manual", *arguments])


def lint(arguments: list[str]) -> int:
    install("lint")
    checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
    return max(call(PROGRAMS / program, *options) for program, *options in checks)


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Tilewright needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    commands = {"run": run, "test": test, "quick": quick, "lint": lint, "manual": manual}
    command = commands.get(sys.argv[1] if len(sys.argv) > 1 else "")
    if command is None:
        print(__doc__, file=sys.stderr)
        return 2
    return command(sys.argv[2:])


if __name__ == "__main__":
    sys.exit(main())
