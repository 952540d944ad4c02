"""Paints and saves over and over: python -m tests.editor.rival_saver PROJECT ROW"""

import sys
from contextlib import suppress
from pathlib import Path

from editor.document.document import ChangedMeanwhileError, Document
from editor.merging.reloading import merge_disk_changes
from engine.model.project import Switch
from tests.team import painted

if __name__ == "__main__":
    document, row = Document.open(Path(sys.argv[1])), int(sys.argv[2])
    print(flush=True)
    sys.stdin.readline()
    for x in range(document.project.maps["here"].width):
        project = painted(document.project, "#", (x, row)).put(Switch(id=f"s{row}-{x}", name="Switch"))
        document.commit("Paint", project)
        while document.modified:
            if changes := document.read_disk_changes():
                merge_disk_changes(document, changes)
            with suppress(ChangedMeanwhileError):
                document.save()
