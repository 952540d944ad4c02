"""Repeats one reference run in the engine, tick by tick."""

import re
from dataclasses import replace
from typing import Any

from benchmarks.rpgmaker.numbering import OriginalNumbers
from benchmarks.rpgmaker.outcomes import differences
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.importing import ImportedGame
from editor.formats.rpgmaker.markers import DIRECTIONS
from engine.commands.endings import ToTitle
from engine.commands.flow import Wait
from engine.model.actors import Placement
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.model.scripts import AUTOMATIC, CellEvent, Script, Trigger
from engine.rules.entities.dispatch import Phase, dispatch_pair
from engine.rules.entities.population import parties_alone, settle
from engine.rules.events.pages import active_page, entity_origin, event_origin
from engine.rules.events.triggers import ActivePage, start_script
from engine.rules.loop import watched_tick
from engine.rules.menus.listing import Screen
from engine.state.belongings import add_items, put_member, set_membership
from engine.state.entities import MapEntity, Party, entity_id
from engine.state.game import GameState
from engine.state.members import with_ailments
from engine.state.notes import Note, Ran, Running
from engine.state.policy import PlaytestMarks, Policy
from engine.state.screens import Menu
from engine.state.threads import own_switch
from engine.state.transaction import Transaction

_MOST_TICKS = 3600
_OPENED = {"shop": 302, "name": 303, "party": 351, "save": 352}
_GAME_OVER, _TO_THE_TITLE = 1, 2
_MISSING_FILE = re.compile(r"the file .+ is missing")
_IDLING = (Wait(seconds=600),)


class OnlyByCommand(Policy):
    """Nobody moves of their own accord, and no battle comes at random."""

    kind, title = "only_by_command", "As in a reference run"

    def lets_decide(self, entity: MapEntity) -> bool:
        return isinstance(entity, Party) or getattr(entity.control, "from_a_script", False)

    def has_random_battles(self, marks: PlaytestMarks) -> bool:
        return False


def without_other_scripts(project: Project) -> Project:
    """No page has a script, and no shared event starts by itself.

    A parallel page idles instead, so that the engine still decides when the one under test is cut off.
    """

    def silenced(thing: Any) -> Any:
        pages = (
            page.swap(script=_IDLING if page.trigger is Trigger.PARALLEL else ()) for page in thing.pages
        )
        return thing.swap(pages=tuple(pages))

    maps = (
        each.evolve(actors=tuple(map(silenced, each.actors)), events=tuple(map(silenced, each.events)))
        for each in project.maps.values()
    )
    shared = (
        each.swap(trigger=Trigger.CALLED) for each in project.events.values() if each.trigger in AUTOMATIC
    )
    return project.put(*maps, *shared)


class Repetition:
    def __init__(
        self, imported: ImportedGame, quiet: Project, numbers: OriginalNumbers, run: dict[str, Any]
    ) -> None:
        """`quiet` is the project `without_other_scripts`. Raises ValueError if the page is not active."""
        self._imported, self._project, self._numbers, self._run = imported, quiet, numbers, run
        self._lists: dict[str, list[Any]] = {"answers": [], "troops": [], "opened": [], "said": []}
        self._over = 0
        self._script: Script = ()
        self._state = self._first = self._started()

    def outcome(self) -> dict[str, Any]:
        """In the reference's terms, with only the keys that have something to say."""
        for _ in range(2 * _MOST_TICKS):  # our fades and animations may take longer
            self._tick()
            if self._over or not self._is_under_way():
                break
        timer = self._state.timer
        found: dict[str, Any] = {"timer": timer.seconds_left(self._state.tick)} if timer else {}
        faults = ["it never ended"] if self._is_under_way() and not self._over else []
        for _ in range(_MOST_TICKS):
            if self._over or faults or not self._has_more_to_do():
                break
            self._tick()
        found |= differences(self._project, self._numbers, self._first, self._state)
        faults += (str(each) for each in self._state.faults if not _MISSING_FILE.fullmatch(each.message))
        others = {**self._lists, "over": self._over, "faults": faults}
        return found | {key: value for key, value in others.items() if value}

    def _started(self) -> GameState:
        run, ids = self._run, self._imported.ids
        game_map = self._imported.project.maps[ids.of(Table.MAP_INFOS, run["map"])]
        key, cell = ids.event(run["map"], run["event"]), self._numbers.cells(run["map"])[run["event"]]
        own = [each for each in game_map.paged if each.id == key]
        thing = (own or game_map.events_at(cell))[0]  # it may have been joined to a row of its like
        game = Transaction(self._project, replace(parties_alone(self._project), policy=OnlyByCommand()))
        self._apply(game, run["given"], entity_id(game_map.id, thing.id))
        x, y, direction = run["start"]
        game.population.place(
            game.party(0), OrderedPair(x, y), map_id=game_map.id, facing=DIRECTIONS[direction]
        )
        settle(game)
        self._start_page(game, thing, cell)
        return game.commit()

    def _apply(self, game: Transaction, given: dict[str, Any], owner: str) -> None:
        ids = self._imported.ids
        for number in given.get("switches", ()):
            game.set_switch(ids.of(Table.SWITCHES, number), True)
        if "variable" in given:
            game.set_variable(ids.of(Table.VARIABLES, given["variable"][0]), given["variable"][1])
        if "self" in given:
            game.set_switch(own_switch(owner, "ABCD"[given["self"]]), True)
        if "item" in given:
            add_items(game, 0, ids.of(Table.ITEMS, given["item"]), 1)
        if "actor" in given and not game.party(0).has_member(ids.of(Table.ACTORS, given["actor"])):
            set_membership(game, 0, ids.of(Table.ACTORS, given["actor"]), True)

    def _start_page(self, game: Transaction, thing: Placement | CellEvent, cell: OrderedPair) -> None:
        party, number = game.party(0), self._run["page"]
        if isinstance(thing, Placement):
            origin = entity_origin(game.population.rows[entity_id(party.map_id, thing.id)], thing)
        else:
            origin = event_origin(thing, party.map_id, cell)
        if (active := active_page(game, 0, origin, thing.pages)) != number:
            raise ValueError(f"the active page is {active}")
        page = thing.pages[number]
        ready, self._script = ActivePage(origin, thing.id, number, page.trigger, page.script), page.script
        if page.trigger is Trigger.PARALLEL:
            game.seats.change(0, parallel=(ready.thread(game.tick),))
            return
        if origin.entity and page.trigger not in AUTOMATIC:
            dispatch_pair(game, Phase.BEGIN_INTERACTION, origin.entity, party.id)
        start_script(game, 0, ready)

    def _is_under_way(self) -> bool:
        return any(thread.frames[0].block is self._script for thread in self._state.seats[0].all_threads)

    def _has_more_to_do(self) -> bool:
        """A route is unfinished, or the engine has started a game over."""
        entities = self._state.entities.values()
        routed = any(each.forced_route or getattr(each.control, "from_a_script", False) for each in entities)
        return routed or self._state.seats[0].busy or bool(self._state.seats[0].defeated_for)

    def _tick(self) -> None:
        self._state = watched_tick(Transaction(self._project, self._state), self._watch)
        if self._state.seats[0].occupied:
            game = Transaction(self._project, self._state)
            self._close_screens(game)
            self._state = game.commit()

    def _watch(self, seat: int, note: Note) -> bool:
        if isinstance(note, Ran) and (origin := self._imported.messages.of(note.command)):
            self._lists["said"].append([origin[0].common_event, origin[1]])
        if isinstance(note, Running) and isinstance(note.command, ToTitle):
            self._over = _TO_THE_TITLE
            return True
        return False

    def _close_screens(self, game: Transaction) -> None:
        seat = game.seats[0]
        due = seat.prompt.then if seat.prompt else None
        menu = seat.menus[0] if seat.menus else due
        if seat.battle:
            self._lists["troops"].append(self._numbers.of(Table.TROOPS)[seat.battle.troop])
            for member in game.party(0).members:
                lasting = (
                    each for each in member.ailments if game.project.statuses[each.status].outlasts_battle
                )
                put_member(game, 0, with_ailments(game.project, member, lasting))
            game.seats.change(0, battle=None, answer="won")
        elif menu is None:
            game.seats.change(0, prompt=None)
        elif menu.name == "game_over":
            self._over = _GAME_OVER
        else:
            Screen(game, 0, menu).close(self._answer_to(menu))

    def _answer_to(self, menu: Menu) -> int | str | None:
        if menu.name in _OPENED:
            self._lists["opened"].append(_OPENED[menu.name])
        if menu.name.endswith("choices"):
            place = len(menu.numbers) - 1 if self._run["pick"] else 0
            self._lists["answers"].append(place)
            return menu.numbers[place]
        if menu.name == "name":
            return menu.words[0]
        return 0 if menu.name == "number" else None
