"""The game at the moment that a script is set off, with the story as its page needs it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from editor.analysis.cutscenes.places import PartyPlace, around, beside, cell_set_off, entrances
from editor.analysis.cutscenes.player import ScriptedPlayer, is_game_over
from editor.analysis.debugging.supposing import StateValue, satisfy, suppose
from editor.document.edits.script_edits import ScriptLine, command_at
from engine.commands.base import EventCommand
from engine.model.actors import Placement, Start
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.openings import Opening
from engine.model.project import Project
from engine.model.scripts import AUTOMATIC, CellEvent, Command, SpecialEvent, Trigger
from engine.rules.entities.dispatch import Phase, dispatch_pair
from engine.rules.entities.movement import is_played_in_turns
from engine.rules.entities.population import CannotStartError, settle
from engine.rules.events.addresses import Holder, find_holder, scripts_of
from engine.rules.events.pages import active_page, event_origin
from engine.rules.events.triggers import STALLED, ActivePage, automatic_pages, start_script
from engine.rules.loop import step
from engine.session.playtesting.openings import opened
from engine.state.entities import TICKS_PER_SECOND, entity_id
from engine.state.game import GameState
from engine.state.threads import Address, Origin
from engine.state.transaction import Transaction

_LONGEST_ENTRY = 30 * TICKS_PER_SECOND


@dataclass(frozen=True)
class Staged:
    """Which script is played, and under what assumptions. None of it is stored in the project."""

    source: str  # the id of an entity, a cell event or a shared event
    page: int
    map_id: str  # a shared event may be played on any
    party_at: OrderedPair | None = None  # None for where it would set the script off
    branches: FrozenMap[Address, str] = field(default_factory=FrozenMap)
    starting_state: str | None = None
    supposed: FrozenMap[StateValue, int] = field(default_factory=FrozenMap)

    def address(self, line: ScriptLine) -> Address:
        return Address(self.source, self.page, *line)

    def line_of(self, address: Address | None) -> ScriptLine | None:
        """None for an address in another script."""
        if address and (address.source, address.page) == (self.source, self.page):
            return ScriptLine(address.path, address.number)
        return None


class CutsceneOpening(NamedTuple):
    state: GameState  # its next tick runs the script's first command
    page: ActivePage
    party_is_fixed: bool  # the party stands on that very cell, however the script is set off
    warnings: tuple[str, ...]


def command_of(project: Project, address: Address) -> Command | None:
    scripts = scripts_of(project, address.source)
    if address.page >= len(scripts):
        return None
    return command_at(scripts[address.page], ScriptLine(address.path, address.number))


def open_cutscene(project: Project, staged: Staged) -> CutsceneOpening:
    """The map's entry scripts have run, and its other autoruns are held. Raises CannotStartError."""
    found = find_holder(project, staged.source)
    if found is None or staged.page >= len(found[1].pages) or staged.map_id not in project.maps:
        raise CannotStartError("That script no longer exists.")
    if is_played_in_turns(project):
        raise CannotStartError("A board game's scripts depend on whose turn it is, and cannot be staged.")
    holder = found[1]
    state, page = _prepared(project, staged, holder)
    warnings = []
    entered = _after_entering(project, state, page, run_entry_scripts=True)
    if entered is None:
        warnings.append("What runs on entering this map leaves it, or goes on for long, so it is left out.")
        entered = _after_entering(project, state, page, run_entry_scripts=False)
    game = Transaction(project, entered or state)
    if not _activate(game, holder, page):
        warnings.append(
            "This page cannot be active here, so a player would never see it. It is shown anyway."
        )
    settle(game)
    places = _places(game, holder, page, staged.party_at)
    if page.trigger not in AUTOMATIC and not isinstance(holder, SpecialEvent):
        _put_party(game, places[0])
        if isinstance(holder, CellEvent):
            cell = cell_set_off(project.maps[staged.map_id], holder, page.trigger, places[0])
            page = page._replace(origin=event_origin(holder, staged.map_id, cell))
    _set_off(game, page)
    is_fixed = len(places) == 1 and staged.party_at is None and not isinstance(holder, SpecialEvent)
    if page.trigger in (Trigger.AUTORUN, Trigger.PARALLEL) and holder.pages[page.number].condition:
        is_fixed = False  # a switch may start it wherever the party is
    return CutsceneOpening(game.commit(), page, is_fixed, tuple(warnings))


def _prepared(project: Project, staged: Staged, holder: Holder) -> tuple[GameState, ActivePage]:
    """At tick 0, with the story supposed and the party in its place."""
    game_map, own = project.maps[staged.map_id], holder.pages[staged.page]
    cell = OrderedPair(game_map.width // 2, game_map.height // 2)
    origin = Origin(holder.name, game_map.id, cell, holder.id)
    if isinstance(holder, Placement):
        key = entity_id(game_map.id, holder.id)
        origin = Origin(holder.name, game_map.id, holder.position, key, key)
    elif isinstance(holder, CellEvent):
        origin = event_origin(holder, game_map.id, holder.position)
    page = ActivePage(origin, holder.id, staged.page, own.trigger, own.script)
    start = Start(map=game_map.id, position=origin.position)
    game = Transaction(project, opened(project, Opening(state=staged.starting_state, place=start)))
    for fact, answer in staged.supposed.items():
        suppose(game, fact, answer)
    for address, branch in staged.branches.items():
        command = command_of(project, address)
        for way_on in command.control_flow() if isinstance(command, EventCommand) else ():
            if way_on.target == branch:
                satisfy(game, origin, way_on.condition, way_on.holds)
    _activate(game, holder, page)
    game.activity.invalidate_pages()
    settle(game)
    _put_party(game, _places(game, holder, page, staged.party_at)[0])
    game.globals.faults = ()
    return game.commit(), page


def _activate(game: Transaction, holder: Holder, page: ActivePage) -> bool:
    """Supposes what the page asks for, and what later ones do not. Returns whether it is active."""
    for later in holder.pages[page.number + 1 :]:
        satisfy(game, page.origin, later.condition, False)
    satisfy(game, page.origin, holder.pages[page.number].condition)
    return active_page(game, 0, page.origin, holder.pages) == page.number


def _places(
    game: Transaction, holder: Holder, page: ActivePage, chosen: OrderedPair | None
) -> list[PartyPlace]:
    """Where the party may be when the script begins, the likeliest first."""
    game_map, entity = game.project.maps[page.origin.map_id], game.entity(page.origin.entity or "")
    if page.trigger in AUTOMATIC or isinstance(holder, SpecialEvent):
        places = entrances(game, game_map)
    elif isinstance(holder, CellEvent):
        places = around(game, game_map, holder, page.trigger)
    else:
        places = beside(
            game, game_map, entity.current_location if entity else page.origin.position, page.trigger
        )
    if chosen and game_map.contains(chosen):
        return [place for place in places if place.cell == chosen] or [places[0]._replace(cell=chosen)]
    return places


def _put_party(game: Transaction, place: PartyPlace) -> None:
    game.population.place(game.party(0), place.cell, facing=place.facing)


def _after_entering(
    project: Project, state: GameState, page: ActivePage, run_entry_scripts: bool
) -> GameState | None:
    """None if the entry scripts do not hand the map back to the player."""
    game, map_id = Transaction(project, state), page.origin.map_id
    game.seats.change(0, entered=map_id)
    for other in list(automatic_pages(game, game.party(0))):
        is_own = other.run_key == page.run_key
        run_entry_scripts &= not is_own
        if other.trigger is Trigger.MAP_ENTRY and run_entry_scripts and other.script:
            start_script(game, 0, other)
        elif other.trigger is Trigger.AUTORUN or is_own:
            game.autoruns.put(other.run_key, STALLED)
    if own := game.entity(page.origin.entity or ""):
        game.change(own, ready_at=game.tick + 1)  # or one that wanders would be off before it is spoken to
    state, player = game.commit(), ScriptedPlayer({})
    for _ in range(_LONGEST_ENTRY):
        state, keys = player.act(state)
        state = step(project, state, [keys])
        if state.party().map_id != map_id or is_game_over(state):
            return None
        if not state.seats[0].busy:
            return state
    return None


def _set_off(game: Transaction, page: ActivePage) -> None:
    game.autoruns.put(page.run_key, None)
    if page.trigger is Trigger.PARALLEL:
        others = (thread for thread in game.seats[0].parallel if thread.run_key != page.run_key)
        game.seats.change(0, parallel=(*others, page.thread(game.tick)))
        return
    if page.origin.entity and page.trigger not in AUTOMATIC:
        dispatch_pair(game, Phase.BEGIN_INTERACTION, page.origin.entity, game.party(0).id)
    start_script(game, 0, page)
