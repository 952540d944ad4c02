"""Painting and scrolling in both real windows: python -m benchmarks.windows MAP.tmx

Needs Linux with tiled, Xvfb, openbox and xdotool. It starts a display of its own.
"""

import argparse
import ctypes
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from benchmarks.measuring import TILEWRIGHT, print_table, process_seconds

_MOVES = 40
_IDLE_SHARE = 0.02  # of a core; timers keep a process from ever being wholly still
_TILED_SETTINGS = "[Install]\nCheckForUpdates=false\nDisplayNews=false\n"
_MAXIMISED = """<openbox_config xmlns="http://openbox.org/3.4/rc"><applications>
<application type="normal"><maximized>yes</maximized></application></applications></openbox_config>"""


@contextmanager
def running(environment: Mapping[str, str], *command: str | Path) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


class Window:
    def __init__(self, process_id: int, environment: Mapping[str, str]) -> None:
        self._environment = environment
        clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(process_id, ctypes.byref(clock))
        self._clock = clock.value

    def settle(self, quiet_seconds: float = 0.06) -> float:
        """The process's CPU time once it has stopped rising."""
        seen = -1.0
        while (now := time.clock_gettime(self._clock)) - seen > quiet_seconds * _IDLE_SHARE:
            seen = now
            time.sleep(quiet_seconds)
        return now

    def title(self) -> str:
        command = "xdotool", "getactivewindow", "getwindowname"
        return subprocess.check_output(command, env=self._environment, text=True).strip()

    def send(self, words: str) -> float:
        """Milliseconds of CPU time from one xdotool input until the process is idle."""
        before = time.clock_gettime(self._clock)
        subprocess.run(["xdotool", *words.split()], env=self._environment, check=True)
        return (self.settle() - before) * 1000


def measure(window: Window) -> dict[str, float]:
    time.sleep(2)
    window.settle(1)
    # Go to 100%, and take a tile from the map. Both programs have the same keys for these.
    for words in ("mousemove 800 450", "key ctrl+0", "key b", "mousemove 810 460", "click 3"):
        window.send(words)
        window.settle(0.5)
    title = window.title()
    window.send("mousemove 600 200 mousedown 1")
    painting = [window.send(f"mousemove {616 + 16 * n} {208 + 12 * n}") for n in range(_MOVES)]
    window.send("mouseup 1")
    window.settle(1)
    if window.title() == title:
        raise SystemExit(f"The stroke painted nothing in “{title}”, so there is nothing to compare.")
    scrolling = [window.send("click 5") for _ in range(_MOVES)]
    return {
        "one move of a brush stroke": statistics.median(painting),
        "one notch of scrolling": statistics.median(scrolling),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map", type=Path)
    file = parser.parse_args().map
    with (
        tempfile.TemporaryDirectory() as scratch,
        running(os.environ, "Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24") as server,
    ):
        assert server.stdout
        folder = Path(scratch)
        process_seconds(*TILEWRIGHT, "import", file, "--into", folder / "project")
        (folder / "mapeditor.org").mkdir()
        (folder / "mapeditor.org/tiled.conf").write_text(_TILED_SETTINGS)
        (folder / "openbox.xml").write_text(_MAXIMISED)
        environment = os.environ | {"DISPLAY": f":{int(server.stdout.readline())}", "QT_QPA_PLATFORM": "xcb"}
        environment |= {"XDG_CONFIG_HOME": scratch, "XDG_DATA_HOME": scratch}
        results = []
        with running(environment, "openbox", "--config-file", folder / "openbox.xml"):
            for command in ((*TILEWRIGHT, folder / "project"), ("tiled", file)):
                with running(environment, *command) as process:
                    results.append(measure(Window(process.pid, environment)))
    print_table([(work, ours, results[1][work]) for work, ours in results[0].items()], "ms")


if __name__ == "__main__":
    main()
