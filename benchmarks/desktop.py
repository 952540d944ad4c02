"""A display of its own, and real windows on it that are worked by xdotool and timed by their CPU clocks."""

import ctypes
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

_IDLE_SHARE = 0.02  # of a core; timers keep a process from ever being wholly still
_AFTERMATH_SECONDS = 0.6  # longer than the journal and the checks wait before they begin
_TILED_SETTINGS = "[Install]\nCheckForUpdates=false\nDisplayNews=false\n"
_MAXIMISED = """<openbox_config xmlns="http://openbox.org/3.4/rc"><applications>
<application type="normal"><maximized>yes</maximized></application></applications></openbox_config>"""


@contextmanager
def _running(environment: Mapping[str, str], *command: str | Path) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def mebibytes_of(process_id: int) -> float:
    found = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process_id}/status").read_text())
    assert found
    return int(found[1]) / 1024


def _once_still(clock: Callable[[], float], quiet_seconds: float) -> float:
    seen = -1.0
    while (now := clock()) - seen > quiet_seconds * _IDLE_SHARE:
        seen = now
        time.sleep(quiet_seconds)
    return now


class Edit(NamedTuple):
    """Milliseconds of CPU time. The journal and the checks follow an edit on threads of their own."""

    window_thread: float
    all_threads: float


class Window:
    def __init__(self, process_id: int, environment: Mapping[str, str]) -> None:
        self._process_id = process_id
        self._environment = environment
        clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(process_id, ctypes.byref(clock))
        self._clock = clock.value

    def _output(self, *command: str) -> bytes:
        return subprocess.run(command, env=self._environment, capture_output=True, check=False).stdout

    def _input(self, words: str) -> None:
        subprocess.run(["xdotool", *words.split()], env=self._environment, check=True)

    def settle(self, quiet_seconds: float = 0.06) -> float:
        """The process's CPU time once it has stopped rising."""
        return _once_still(partial(time.clock_gettime, self._clock), quiet_seconds)

    def shown(self) -> float:
        """Milliseconds of CPU time from the start of the process until its window is there and idle."""
        self.titled("")
        return self.settle() * 1000

    def titled(self, ending: str) -> float:
        """Seconds of CPU time from the start of the process until a window with such a title is in front."""
        deadline = time.monotonic() + 120
        while not ((title := self.title()) and title.endswith(ending)):
            if time.monotonic() > deadline:
                raise SystemExit("No window appeared.")
            time.sleep(0.05)
        return time.clock_gettime(self._clock)

    def title(self) -> str:
        return self._output("xdotool", "getactivewindow", "getwindowname").decode().strip()

    def pixels(self, area: str) -> bytes:
        """Of a part of the screen, given as ImageMagick takes it."""
        return self._output("import", "-window", "root", "-crop", area, "-depth", "8", "rgb:-")

    def mebibytes(self) -> float:
        return mebibytes_of(self._process_id)

    def send(self, words: str, quiet_seconds: float = 0.06) -> float:
        """Milliseconds of CPU time from one xdotool input until the process is idle."""
        before = time.clock_gettime(self._clock)
        self._input(words)
        return (self.settle(quiet_seconds) - before) * 1000

    def edit(self, words: str) -> Edit:
        """Like `send`, for an input that changes the project."""
        own, every = self._window_thread_seconds(), time.clock_gettime(self._clock)
        self._input(words)
        own = _once_still(self._window_thread_seconds, 0.2) - own
        return Edit(own * 1000, (self.settle(_AFTERMATH_SECONDS) - every) * 1000)

    def _window_thread_seconds(self) -> float:
        counts = Path(f"/proc/{self._process_id}/task/{self._process_id}/schedstat").read_text()
        return int(counts.split()[0]) / 1e9

    def prepare(self, *steps: str) -> None:
        for words in steps:
            self.send(words, 0.5)


class Desktop:
    def __init__(self, environment: Mapping[str, str], scratch: Path) -> None:
        self.environment = environment
        self._scratch = scratch

    @contextmanager
    def open(self, *command: str | Path) -> Iterator[Window]:
        """With the settings of a first launch."""
        home = Path(tempfile.mkdtemp(dir=self._scratch))
        (home / "mapeditor.org").mkdir()
        (home / "mapeditor.org/tiled.conf").write_text(_TILED_SETTINGS)
        # With the same TMPDIR, Tiled would hand its file to any Tiled that is running, and quit.
        folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "TMPDIR"), str(home))
        environment = {**self.environment, **folders}
        with _running(environment, *command) as process:
            yield Window(process.pid, environment)


@contextmanager
def desktop(scratch: Path) -> Iterator[Desktop]:
    with _running(os.environ, "Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24") as server:
        assert server.stdout
        environment = os.environ | {"DISPLAY": f":{int(server.stdout.readline())}", "QT_QPA_PLATFORM": "xcb"}
        (scratch / "openbox.xml").write_text(_MAXIMISED)
        with _running(environment, "openbox", "--config-file", scratch / "openbox.xml"):
            time.sleep(1)
            yield Desktop(environment, scratch)
