"""Entry point. Exit codes: 0 fine, 1 the game has problems, 2 bad input or usage."""

import gc
import io
import os
import re
import sys
from pathlib import Path


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # names may be in any script, and consoles are not
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads that nothing here uses
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # looking for them reads every installed package
    gc.disable()  # loading the engine makes many objects and no garbage
    from editor.cli.editing import edit
    from engine.player.system import SystemLacksError
    from engine.storage.errors import FileError
    from engine.storage.plugins import report_failures

    gc.freeze()  # modules last for good, so no collection need look at them
    gc.enable()
    try:
        report_failures()
        # The window opens without typer, whose loading would be felt.
        if not arguments:
            return edit(None)
        if len(arguments) == 1 and os.path.exists(arguments[0]) and not re.fullmatch("[a-z-]+", arguments[0]):
            return edit(Path(arguments[0]))
        from editor.cli.commands import app

        names = {"-h", "--help", *(command.name for command in app.registered_commands)}
        app(arguments if arguments[0] in names else ["edit", *arguments], prog_name="tilewright")
    except (FileError, SystemLacksError) as error:
        print(error, file=sys.stderr)
        return 2
    except OSError as error:
        print(FileError.from_os(error.filename or "tilewright", error), file=sys.stderr)
        return 2
    except SystemExit as done:
        return int(done.code or 0)
    return 0
