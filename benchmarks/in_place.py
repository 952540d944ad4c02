"""A folder of Tiled's maps, edited in place: python -m benchmarks.in_place FOLDER

It works on a copy of the folder above FOLDER, since tilesets often lie beside the maps.
"""

import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.measuring import TILEWRIGHT, compile_sources, process_seconds
from editor.document.blocks import grid_of, read_whole
from editor.document.edits.map_edits import with_cells
from editor.merging.reloading import merge_disk_changes
from editor.ui.project.actions import read_document
from engine.model.fields import Kind
from engine.storage.layout import path_of
from engine.storage.progress import no_progress

_FLIP = 1 << 31
_RUNS = 3


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _figures(folder: Path) -> dict[str, float]:
    start = time.process_time()
    document = read_document(folder, no_progress)
    figures = {f"open {len(document.project.maps)} maps": time.process_time() - start}
    figures["tilewright info, with its launch"] = statistics.median(
        process_seconds(*TILEWRIGHT, "info", folder) for _ in range(_RUNS)
    )
    largest = max(
        (each for each in document.project.maps.values() if each.tiles),
        key=lambda each: each.width * each.height,
    )
    cells = read_whole(largest.tiles[0].cells).copy()
    cells.flat[cells.argmax()] ^= _FLIP
    document.commit("Paint", document.project.put(with_cells(largest, largest.tiles[0], grid_of(cells))))
    figures["save one painted cell"] = _seconds(document.save)
    with (folder / document.file_of(path_of(Kind.MAP, largest.id))).open("ab") as stream:
        stream.write(b"\n")

    def take_in() -> None:
        if changes := document.read_disk_changes():
            merge_disk_changes(document, changes)

    figures["take in a map that changed on disk"] = _seconds(take_in)
    figures["look for changes"] = _seconds(document.stamps_on_disk)
    return figures


def main() -> None:
    given = Path(sys.argv[1]).resolve()
    compile_sources()
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(given.parent, Path(scratch, "game"), copy_function=shutil.copyfile)
        figures = _figures(Path(scratch, "game", given.name))
    print("| work | CPU time |\n| --- | --- |")
    for work, seconds in figures.items():
        print(f"| {work} | {seconds:.3f} s |")


if __name__ == "__main__":
    main()
