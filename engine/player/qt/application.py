"""Creates the Qt application."""

import os
import sys

from PyQt6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
from PyQt6.QtWidgets import QApplication


def start_application() -> QApplication:
    """If Qt cannot start, the process ends with Qt's reasons and exit code 2 rather than an abort."""
    reasons: list[str] = []

    def collect(kind: QtMsgType, _: QMessageLogContext, message: str | None) -> None:
        if kind is QtMsgType.QtFatalMsg:
            print(f"No window can be opened. {' '.join(reasons) or message}", file=sys.stderr, flush=True)
            os._exit(2)
        reasons.append(message or "")

    qInstallMessageHandler(collect)
    application = QApplication(["tilewright"])
    qInstallMessageHandler(None)
    application.setApplicationName("Tilewright")
    return application
