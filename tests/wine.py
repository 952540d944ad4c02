"""Runs Windows' Python under Wine, with Tilewright and all that its tests need: `python -m tests.wine ARGS`.

Wine is not Windows, but it has its paths, pipes, file locks and read-only files.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = Path(sys.prefix) / "wine"
PYTHON_FOLDER = FOLDER / "python"
SITE = PYTHON_FOLDER / "Lib" / "site-packages"
VERSION = "3.12"
# Later ones call functions that Debian's Wine lacks.
PINNED = ["PyQt6==6.7.*", "PyQt6-Qt6==6.7.*", "numpy==2.0.2", "scipy==1.14.1"]
ONLY_ON_WINDOWS = ["colorama"]  # pip reads markers for the system that it runs on
# Rust's random numbers come from a library that Wine lacks, and an older function does the same.
FORWARDER = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
AT_START_UP = "import _winapi; del _winapi.CopyFile2"  # Wine's is a stub


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def environment():
    return os.environ | {
        "WINEPREFIX": str(FOLDER / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        "WINEPATH": ";".join(map(windows_path, (PYTHON_FOLDER, PYTHON_FOLDER / "Library" / "bin"))),
        "WINEQT_QPA_PLATFORM": "offscreen",  # Wine hides Qt's variables, unless they have this prefix
        "WINEQT_QPA_FONTDIR": windows_path("/usr/share/fonts/truetype/dejavu"),
        "PYTHONDONTWRITEBYTECODE": "",
        "LC_ALL": "C.UTF-8",  # in which Wine spells the names of files
    }


def install():
    """Skipped while this file, pyproject.toml and the checkout's place are as at the last install."""
    declared = (ROOT / "pyproject.toml").read_bytes()
    stamp = FOLDER / "installed"
    wanted = hashlib.sha256(declared + Path(__file__).read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing Windows' Python and libraries for Wine", flush=True)
    shutil.rmtree(FOLDER, ignore_errors=True)
    python = ["--platform", "win-64", "--override-channels", "-c", "conda-forge", f"python={VERSION}"]
    subprocess.check_call(["micromamba", "create", "-y", "-q", "-p", PYTHON_FOLDER, *python])
    shutil.rmtree(PYTHON_FOLDER / "lib", ignore_errors=True)  # to Windows, it would be Lib
    (PYTHON_FOLDER / "DLLs" / "_wmi.pyd").unlink()  # it crashes Wine
    project = tomllib.loads(declared.decode())["project"]
    libraries = [
        *project["dependencies"],
        *project["optional-dependencies"]["test"],
        *PINNED,
        *ONLY_ON_WINDOWS,
    ]
    target = [
        "--platform=win_amd64",
        f"--python-version={VERSION}",
        "--only-binary=:all:",
        f"--target={SITE}",
    ]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    subprocess.check_call([*pip, *target, *libraries])
    for installed in Path(sys.prefix).glob("lib/*/site-packages/tilewright-*.dist-info"):
        shutil.copytree(installed, SITE / installed.name)
    (SITE / "tilewright.pth").write_text(f"{windows_path(ROOT)}\n{AT_START_UP}\n")
    (FOLDER / "forwarder.def").write_text(FORWARDER)
    linker = ["x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", PYTHON_FOLDER / "bcryptprimitives.dll"]
    subprocess.check_call([*linker, FOLDER / "forwarder.def"])
    subprocess.check_call(["wine", "winecfg", "-v", "win10"], env=environment(), stderr=subprocess.DEVNULL)
    stamp.write_text(wanted)


def run(arguments):
    """Through a pipe, since Windows' Python cannot write to this system's terminal or files."""
    command = ["wine", PYTHON_FOLDER / "python.exe", *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, env=environment(), **pipes) as process:
        while printed := process.stdout.read1():
            sys.stdout.buffer.write(printed)
            sys.stdout.flush()
    return process.returncode


if __name__ == "__main__":
    install()
    sys.exit(run(sys.argv[1:]))
