"""Turns a game's folder into a project."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from editor.formats.report import Report
from editor.formats.rpgmaker import system
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.database.converting import convert_database
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.events.converting import convert_events, place_events
from editor.formats.rpgmaker.game_folder import GameFolder
from editor.formats.rpgmaker.maps.converting import convert as convert_maps
from editor.formats.rpgmaker.numbering import RecordIds
from editor.formats.rpgmaker.scripts import MessageOrigins
from editor.formats.rpgmaker.scripts.endings import FoundEndings
from editor.formats.rpgmaker.scripts.places import ScriptPlace
from editor.formats.rpgmaker.system.vehicles import place_vehicles
from engine.model.actors import PartySetup
from engine.model.fields import Kind
from engine.model.ids import new_id
from engine.model.project import Project, Switch, Variable
from engine.model.references import targets
from engine.model.settings import Settings
from engine.storage.progress import Progress, no_progress


class ImportedGame(NamedTuple):
    project: Project
    ids: RecordIds
    report: Report
    messages: MessageOrigins
    endings: tuple[ScriptPlace, ...] = ()  # where it is taken to be won


def _add_switches_and_variables(conversion: Conversion) -> None:
    """Those that have a name or a use."""
    ids, game = conversion.ids, conversion.game
    for table, record in ((Table.SWITCHES, Switch), (Table.VARIABLES, Variable)):
        named = {number for number in range(len(game.raw_rows(table))) if game.name_of(table, number)}
        for number in named | ids.asked[table]:
            if (record, ids.of(table, number)) not in conversion.records:
                conversion.add(record(id=ids.of(table, number), name=ids.name(table, number)))


_PARTS: tuple[Callable[[Conversion], None], ...] = (
    system.convert,
    convert_maps,
    convert_events,
    convert_database,
    place_events,  # after every part that converts scripts
    place_vehicles,
    _add_switches_and_variables,
)  # fmt: skip


def import_game(root: Path, base: Project, progress: Progress = no_progress) -> ImportedGame:
    """Adds the game and its settings to the project. Raises FileError if it cannot be read at all."""
    conversion = Conversion(GameFolder(root, Report()), base, progress)
    for part in _PARTS:
        part(conversion)
    records = [*conversion.records.values(), *conversion.maps.values()]
    title = conversion.settings.get("name", root.name)
    given = {"name": title, "id": base.settings.id or new_id(title), "party": PartySetup(**conversion.party)}
    settings = Settings(**given | conversion.settings)
    used = {path for record in records for path in targets(record, Kind.ASSET)}
    assets = {path: content for path, content in conversion.assets.items() if path in used}
    project = base.put(*records).swap(assets=base.assets.merged(assets), settings=settings)
    messages, endings = conversion.shared(MessageOrigins), tuple(conversion.shared(FoundEndings).places)
    return ImportedGame(project, conversion.ids, conversion.report, messages, endings)
