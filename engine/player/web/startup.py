"""Spares Pyodide's boot what no game needs. Exports have it as `sitecustomize`, which Python runs first."""

import gc
import sys
from types import ModuleType


def _skip_event_loop() -> None:
    """With logging, ssl and subprocess, asyncio is half of what a boot compiles, and the engine never awaits.

    Starting the loop is the boot's last use of either module, so a later import gets the real one.
    """
    asyncio, webloop = stand_ins = ModuleType("asyncio"), ModuleType("pyodide.webloop")

    def step_aside() -> None:
        for module in stand_ins:
            del sys.modules[module.__name__]

    vars(asyncio)["get_event_loop"] = lambda: sys.modules["asyncio"].get_event_loop()
    vars(webloop)["_initialize_event_loop"] = step_aside
    sys.modules.update({module.__name__: module for module in stand_ins})


if __name__ == "sitecustomize":
    gc.disable()  # until the game has loaded
    _skip_event_loop()
