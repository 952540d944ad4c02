"""Import and render against Tiled's command line: python -m benchmarks.files LARGE.tmx SMALL.tmx"""

import argparse
import shutil
import tempfile
from pathlib import Path

from benchmarks.measuring import TILEWRIGHT, Table, compile_sources, process_seconds, side_by_side
from engine import load


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("large", type=Path, help="the map to import")
    parser.add_argument("small", type=Path, help="the map to render")
    parser.add_argument("--runs", type=int, default=5)
    given = parser.parse_args()
    compile_sources()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def bring_in(file: Path) -> float:
            shutil.rmtree(folder / "project", ignore_errors=True)
            return process_seconds(*TILEWRIGHT, "import", file, "--into", folder / "project")

        importing = side_by_side(
            lambda: bring_in(given.large),
            lambda: process_seconds("tiled", "--export-map", "tmx", given.large, folder / "saved.tmx"),
            given.runs,
        )
        bring_in(given.small)
        (map_id,) = load(folder / "project").maps
        rendering = side_by_side(
            lambda: process_seconds(
                *TILEWRIGHT, "render", folder / "project", map_id, "-o", folder / "ours.png"
            ),
            lambda: process_seconds("tmxrasterizer", given.small, folder / "theirs.png"),
            given.runs,
        )
    table = Table()
    table.add(f"import {given.large.name}", *importing, "s")
    table.add(f"render {given.small.name}", *rendering, "s")


if __name__ == "__main__":
    main()
