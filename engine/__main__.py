"""`python -m engine PROJECT|BUNDLE`: the runtime without the editor."""

import argparse
import sys
from pathlib import Path

from engine.player.launch import play
from engine.player.system import SystemLacksError
from engine.storage.errors import FileError


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m engine", description="Play a Tilewright game.")
    parser.add_argument("game", type=Path, help="a project folder or a bundle")
    try:
        return play(parser.parse_args().game)
    except (FileError, SystemLacksError) as error:
        print(error, file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
