"""Entry point. Exit codes: 0 fine, 1 the game has problems, 2 bad input or usage."""

import io
import os
import sys

from editor.cli.commands import app
from engine.player.system import SystemLacksError
from engine.storage.errors import FileError


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # names may be in any script, and consoles are not
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads that nothing here uses
    names = {command.name for command in app.registered_commands}
    if not arguments or not (arguments[0] in names or arguments[0] in ("-h", "--help")):
        arguments = ["edit", *arguments]
    try:
        app(arguments, prog_name="tilewright")
    except (FileError, SystemLacksError) as error:
        print(error, file=sys.stderr)
        return 2
    except OSError as error:
        print(FileError.from_os(error.filename or "tilewright", error), file=sys.stderr)
        return 2
    except SystemExit as done:
        return int(done.code or 0)
    return 0
