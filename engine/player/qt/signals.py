"""pyqtSignal under a type that can be called: some releases' stubs demand an argument that is optional."""

from collections.abc import Callable

from PyQt6.QtCore import pyqtSignal

Signal: Callable[..., pyqtSignal] = pyqtSignal
