"""Tables and translations, at a usual size and at ten times it: python -m benchmarks.exchange"""

import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import polib

from editor.formats.gettext.languages import language_for
from editor.formats.gettext.read import read_catalogue
from editor.formats.gettext.take import take_catalogue
from editor.formats.gettext.write import po_file
from editor.formats.tables.changes import table_changes
from editor.formats.tables.write import table_csv
from editor.formats.tables.write_workbook import workbook
from editor.shipped_projects import bare_project
from engine.commands.dialogue import Say
from engine.model.fields import Kind
from engine.model.items import Item
from engine.model.project import Project
from engine.model.scripts import SpecialEvent

_SIZES = (200, 2000)
_WORDS = "the a king wolf road north gate is was must never bring find old dark you we key to of"


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _tables(folder: Path, count: int) -> dict[str, float]:
    empty = bare_project("Tables")
    items = [
        Item(id=f"item-{n:06}", name=f"Épée {n}", description=f"Number {n}.", price=n) for n in range(count)
    ]
    project, dearer = empty.put(*items), empty.put(*(item.evolve(price=item.price + 1) for item in items))
    csv, xlsx = folder / "items.csv", folder / "items.xlsx"
    return {
        "export items as CSV": _seconds(lambda: csv.write_bytes(table_csv(project, Kind.ITEM))),
        "import them, all changed": _seconds(lambda: table_changes(dearer, [csv])),
        "export items as a workbook": _seconds(lambda: xlsx.write_bytes(workbook(project, [Kind.ITEM]))),
        "import them, all new": _seconds(lambda: table_changes(empty, [xlsx])),
    }


def _telling(lines: list[str]) -> Project:
    script = tuple(Say(text=line) for line in lines)
    return bare_project("Texts").put(SpecialEvent(id="tale", name="Tale", script=script))


def _translations(folder: Path, count: int) -> dict[str, float]:
    dice, file = random.Random(1), folder / "fr.po"
    lines = [" ".join(dice.choices(_WORDS.split(), k=25)) for _ in range(count)]
    project, reworded = _telling(lines), _telling([f"Well, {line[10:]}" for line in lines])
    template = polib.pofile(po_file(project, None).decode())
    for entry in template:
        entry.msgstr = entry.msgid[::-1]
    template.save(str(file))

    def take(into: Project) -> object:
        catalogue = read_catalogue(file)
        return take_catalogue(into, catalogue, language_for(into, catalogue))

    return {
        "import one event's translated lines": _seconds(lambda: take(project)),
        "import them, all reworded since": _seconds(lambda: take(reworded)),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        _, *results = (_tables(Path(scratch), n) | _translations(Path(scratch), n) for n in (2, *_SIZES))
    print("| work |", *(f"{size:,} |" for size in _SIZES))
    print("| --- |" + " --- |" * len(_SIZES))
    for work in results[0]:
        print(f"| {work} |", *(f"{result[work]:.2f} s |" for result in results))


if __name__ == "__main__":
    main()
