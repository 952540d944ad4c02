"""What the first icon costs a launch, by our own drawing and by qtawesome's: python -m benchmarks.icons"""

import subprocess
import sys
from statistics import median

_FIRST_ICON = {
    "ours": "from editor.ui.widgets.theme import icon",
    "qtawesome": "from qtawesome import icon",
}
_PROGRAM = """
import time
import engine  # as any launch has
from PyQt6.QtWidgets import QApplication, QLabel
application = QApplication(["", "-platform", "offscreen"])
QLabel("Any window loads the system's fonts.").grab()
began = time.process_time()
{}
icon("mdi6.plus").pixmap(18, 18)
print(time.process_time() - began)
"""


def main() -> None:
    for name, statement in _FIRST_ICON.items():
        command = sys.executable, "-c", _PROGRAM.format(statement)
        seconds = [float(subprocess.run(command, capture_output=True, check=True).stdout) for _ in range(5)]
        print(f"{name}: {median(seconds) * 1000:.0f} ms of CPU time")


if __name__ == "__main__":
    main()
