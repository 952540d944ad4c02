"""Calls, waits, comments and scenes, and the scripts and plug-in calls that become placeholders."""

from collections.abc import Iterator

from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.harmless import what_it_does
from editor.formats.rpgmaker.scripts.endings import GAME_OVER, TO_TITLE, FoundEndings, is_an_ending
from editor.formats.rpgmaker.scripts.lines import ListLine, as_json
from editor.formats.rpgmaker.scripts.outline import Statement
from editor.formats.rpgmaker.scripts.plain_scripts import command_for
from editor.formats.rpgmaker.scripts.source import Branches, Handler, ListSource
from editor.formats.rpgmaker.showing_plugins import ShowingPlugins
from editor.formats.rpgmaker.texts import as_text
from engine.commands.endings import GameOver, ToTitle
from engine.commands.flow import Call, Comment, Stop, Wait
from engine.commands.placeholders import Placeholder
from engine.commands.scenes import Save
from engine.commands.system import Allow, Feature, ShowPartyMenu
from engine.model.scripts import Command

_FEATURES: dict[int, Feature] = {134: "saving", 135: "menu", 136: "encounters", 137: "formation"}


def _all_lines(statement: Statement) -> str:
    return "\n".join(line.text(0) for line in (statement.line, *statement.more))


def comment(source: ListSource, statement: Statement, branches: Branches) -> Iterator[Command]:
    if note := _all_lines(statement).strip():
        yield Comment(note=note)


def script_call(source: ListSource, statement: Statement, branches: Branches) -> Iterator[Command]:
    text = _all_lines(statement)
    if command := command_for(source, text):
        yield Placeholder(source=text, does="these_commands", instead=(command,))
    else:
        yield Placeholder(source=text, does=what_it_does(text))


def plugin_call(source: ListSource, statement: Statement, branches: Branches) -> Iterator[Command]:
    """MZ's, with a line for each argument."""
    line = statement.line
    arguments = line.raw(3) if isinstance(line.raw(3), dict) else {}
    values = {name: value if isinstance(value, str) else as_json(value) for name, value in arguments.items()}
    written = (as_text(f"{name} = {value}") for name, value in values.items())
    text = "\n".join((f"Plug-in {line.text(0)}: {line.text(1)}", *written))
    shows = source.conversion.shared(ShowingPlugins).only_shows(line.text(0))
    yield Placeholder(source=text, does="nothing_that_matters" if shows else "not_known")


def _plugin_command(source: ListSource, line: ListLine) -> Iterator[Command]:
    text = f"Plug-in command: {line.text(0)}"
    shows = source.conversion.shared(ShowingPlugins).command_only_shows(line.text(0).partition(" ")[0])
    yield Placeholder(source=text, does="nothing_that_matters" if shows else "not_known")


def _call(source: ListSource, line: ListLine) -> Iterator[Command]:
    source.may_have_transferred = True
    yield Call(event=source.id_of(Table.COMMON_EVENTS, line.number(0)))


def _wait(source: ListSource, line: ListLine) -> Iterator[Command]:
    if line.seconds(0):
        yield Wait(seconds=line.seconds(0))


def _access(source: ListSource, line: ListLine) -> Iterator[Command]:
    yield Allow(what=_FEATURES[line.code], to="on" if line.number(0) else "off")


def _open_screen(source: ListSource, line: ListLine) -> Iterator[Command]:
    source.require_the_map()
    yield ShowPartyMenu() if line.code == 351 else Save()


def _end(source: ListSource, line: ListLine) -> Iterator[Command]:
    if wins := is_an_ending(source.lines, line):
        source.conversion.shared(FoundEndings).places[source.place] = None
    yield GameOver(wins=wins) if line.code == GAME_OVER else ToTitle(wins=wins)


HANDLERS: dict[int, Handler] = {
    115: lambda source, line: [Stop()],
    117: _call,
    **dict.fromkeys(_FEATURES, _access),
    230: _wait,
    351: _open_screen,
    352: _open_screen,
    GAME_OVER: _end,
    TO_TITLE: _end,
    356: _plugin_command,
}
