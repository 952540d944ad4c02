"""Which keys a script is waiting for, so that a replay can press them, and a pointer gets buttons."""

from collections.abc import Collection

from engine.commands.flow import Call, WaitUntil
from engine.commands.formulas import FormulaHolds
from engine.commands.switches import SetVariable
from engine.model.formulas.parsing import parse, sources_of
from engine.model.formulas.vocabulary import Source
from engine.model.frozen import within
from engine.model.geometry import Compass
from engine.model.project import Project
from engine.model.scripts import Script, Trigger
from engine.rules.events.triggers import automatic_pages
from engine.rules.frames import round_at
from engine.state.bindings import SPARE_BUTTONS, SpareButton
from engine.state.formula_words import ARROWS
from engine.state.game import Input, Seat
from engine.state.transaction import Transaction

_KEPT_SCRIPTS = 256
_ASKED: dict[int, tuple[Script, tuple[set[str], set[str]]]] = {}  # each entry keeps its key alive
_SPARE: list[tuple[Project, list[str]]] = []  # the last answer of `spare_buttons_of`


def awaited_keys(seat: Seat) -> Input | None:
    """One that the script which holds the player asks about, in a Wait until, or as it goes round."""
    if seat.awaits_the_player or not seat.threads:
        return None
    frames = seat.threads[0].frames
    ahead = frames[-1].block[frames[-1].index : frames[-1].index + 1]
    if not (ahead and isinstance(ahead[0], WaitUntil)):
        ahead = next((frame.block for frame in reversed(frames) if frame.kind == "loop"), ())
        ahead = ahead or tuple(node.command for node in round_at(frames))
    for part in within(ahead):
        if isinstance(part, FormulaHolds | SetVariable) and (asking := _keys_in(part.formula)):
            return pressing(asking[-1:])
    return None


def pressing(keys: Collection[str]) -> Input:
    """The input that has these down, by their names in formulas."""
    arrows = {ARROWS[key] for key in keys if key in ARROWS}
    return Input(
        direction=next((way for way in Compass if set(way.parts) == arrows), None),
        action="action" in keys or "any" in keys,
        cancel="cancel" in keys,
        held=("run",) if "run" in keys else (),
        taps=tuple(button for button in SPARE_BUTTONS if button in keys),
    )


def asked_keys(transaction: Transaction, number: int) -> set[str]:
    """The names of all that the scripts which hold that seat's player ask about, and the events they call."""
    seat = transaction.seats[number]
    if seat.threads:
        scripts = [frame.block for frame in seat.threads[0].frames]
    else:  # an autorun has no thread between two of its runs
        pages = automatic_pages(transaction, transaction.party(number))
        scripts = [page.script for page in pages if page.trigger is Trigger.AUTORUN]
    return _asked_by(transaction, scripts)


def asked_spare_buttons(transaction: Transaction, number: int) -> list[SpareButton]:
    """Those that a script asks about now, also in the background."""
    scripts = [page.script for page in automatic_pages(transaction, transaction.party(number))]
    scripts += (frame.block for thread in transaction.seats[number].threads[:1] for frame in thread.frames)
    asked = _asked_by(transaction, scripts)
    return [button for button in SPARE_BUTTONS if button in asked]


def _asked_by(transaction: Transaction, scripts: list[Script]) -> set[str]:
    keys, followed = set[str](), set[str]()
    for script in scripts:
        own, called = _asked_in(script)
        keys |= own
        scripts += (
            transaction.project.events[key].script
            for key in (called - followed) & transaction.project.events.keys()
        )
        followed |= called
    return keys


def spare_buttons_of(project: Project) -> list[str]:
    """Those that any event or entity of the game asks about. Give it the project as it was authored."""
    if not (_SPARE and _SPARE[0][0] is project):
        holders = (
            *project.events.values(),
            *(each for game_map in project.maps.values() for each in game_map.paged),
        )
        formulas = (part.formula for part in within(holders) if isinstance(part, FormulaHolds | SetVariable))
        asked = {key for formula in formulas if "page" in formula for key in _keys_in(formula)}
        _SPARE[:] = [(project, [button for button in SPARE_BUTTONS if button in asked])]
    return _SPARE[0][1]


def _asked_in(script: Script) -> tuple[set[str], set[str]]:
    """Its keys, and the events that it calls. It is asked at each frame, so the answers are kept."""
    if id(script) not in _ASKED:
        if len(_ASKED) >= _KEPT_SCRIPTS:
            _ASKED.clear()
        keys, called = set[str](), set[str]()
        for part in within(script):
            if isinstance(part, Call):
                called.add(part.event)
            elif isinstance(part, FormulaHolds | SetVariable):
                keys.update(_keys_in(part.formula))
        _ASKED[id(script)] = script, (keys, called)
    return _ASKED[id(script)][1]


def _keys_in(formula: str) -> list[str]:
    if Source.KEYS not in sources_of(formula):
        return []
    return [str(node.parts[0].value) for node in parse(formula).walk() if node.key in ("held", "pressed")]
