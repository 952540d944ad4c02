"""Which events and facts can affect progress. The rest is left out, so a chest of potions costs nothing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from editor.analysis.prover.battle_footprints import (
    CALM,
    HEALTH,
    BattleFootprints,
    Care,
    RandomBattle,
    random_troops,
)
from editor.analysis.prover.footprints import (
    ANYTHING,
    NO_ENCOUNTERS,
    NO_MENU,
    NO_RUNNING,
    SELF,
    TIMER,
    Fact,
    Footprint,
    effects_in,
    read_by,
)
from editor.analysis.prover.formula_reads import BY_POSITION, reads_in
from editor.analysis.prover.menus import USING, EntryGroup, event_entries, using_entries
from editor.analysis.prover.party_stakes import PartyStakes
from engine.commands.effects import (
    ActsOnEntity,
    LeftOut,
    RemovesEntity,
    SetsSwitch,
    Trades,
    Walks,
)
from engine.commands.exits import Flow
from engine.commands.flow import ByChance, Call
from engine.commands.scenes import Inn, Shop
from engine.model.actors import EntityPage, Placement
from engine.model.fields import THE_PARTY
from engine.model.geometry import OrderedPair
from engine.model.items import Ability, Item, Role
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.routes import Gait
from engine.model.scripts import AUTOMATIC, CellEvent, Command, Page, Script, SpecialEvent, Trigger
from engine.state.threads import GONE

_LASTING = (Gait.SWITCH, Gait.THROUGH, Gait.DEPTH, Gait.PLACEHOLDER)
HolderPage = Page | EntityPage | SpecialEvent
Thing = Placement | CellEvent | SpecialEvent | Item | Ability | EntryGroup | RandomBattle


@dataclass(eq=False)
class Holder:
    """Something with a script: an entity, an event, or an item, ability or menu entry that calls one."""

    thing: Thing
    home: Map | None
    prints: list[Footprint]
    asks: frozenset[Fact]  # what decides whether it can run
    triggers: frozenset[Trigger] = frozenset()
    may_go_through: bool = False  # a route turns Through on for it
    moves: bool = False  # of its own accord, and that is followed
    looks_around: bool = False  # it asks where someone is, or about a cell

    @property
    def id(self) -> str:
        return self.thing.id

    @property
    def automatic(self) -> bool:
        return not self.triggers.isdisjoint(AUTOMATIC)

    @property
    def starts_by_itself(self) -> bool:
        """Whether it may do something that the party has not asked for."""
        return self.automatic or self.moves

    @cached_property
    def places(self) -> list[tuple[str, OrderedPair]]:
        """The map and the cells on which it can be set off, if it has a home."""
        if self.home and isinstance(self.thing, Placement | CellEvent):
            return [(self.home.id, cell) for cell in self.home.firing_cells(self.thing, self.triggers)]
        return []

    def named(self, whom: str) -> str:
        """The id of an entity that its script names, which may be SELF."""
        return self.id if whom == SELF else whom

    def own(self, facts: frozenset[Fact]) -> set[Fact]:
        """The facts, with SELF in their keys replaced by its id."""
        return {Fact("own", f.key.replace(SELF, self.id)) if f.about == "own" else f for f in facts}


def pages_of(holder: Holder) -> tuple[HolderPage, ...]:
    """Those of an entity or an event. Nothing else has any that start by themselves."""
    return holder.thing.pages if isinstance(holder.thing, Placement | CellEvent | SpecialEvent) else ()


def _event_of(thing: Item | Ability) -> str | None:
    if isinstance(thing, Item) and thing.role is not Role.CONSUMABLE:
        return thing.event if thing.role is Role.KEY_ITEM else None
    return thing.effect.event


def blocks(placement: Placement) -> bool | None:
    """Whether it bars the way, or None if that depends on its page."""
    barring = {page.is_obstacle and not page.control.roams for page in placement.pages}
    if all(page.condition for page in placement.pages):
        barring.add(False)
    return barring.pop() if len(barring) == 1 else None


def _is_a_doormat(holder: Holder) -> bool:
    """Whether it may fire in place of a step off its cell, and so bar that way whatever its script does."""
    is_directed = isinstance(holder.thing, CellEvent) and holder.thing.direction is not None
    return is_directed and Trigger.ENTER in holder.triggers


def _faced_from(holder: Holder) -> list[tuple[str, OrderedPair]]:
    """The cells that the party has to face to use it underfoot. What is there answers first."""
    event, home = holder.thing, holder.home
    if not (home and isinstance(event, CellEvent) and event.direction and Trigger.ACTION in holder.triggers):
        return []
    return [(home.id, home.beside(cell, event.direction)) for _, cell in holder.places]


def _holders(project: Project, prints: BattleFootprints) -> Iterator[Holder]:
    def paged(thing: Placement | CellEvent | SpecialEvent, home: Map | None) -> Holder:
        found = [each for page in thing.pages for each in prints.of(page.script)]
        asks = {fact for page in thing.pages for fact in read_by(page.condition, project)}
        if isinstance(thing, Placement):
            asks.add(Fact("own", f"{SELF}#{GONE}"))
        return Holder(thing, home, found, frozenset(asks), frozenset(page.trigger for page in thing.pages))

    for _, game_map in sorted(project.maps.items()):
        yield from (paged(thing, game_map) for thing in game_map.paged)
    for key, event in sorted(project.events.items()):
        if key in project.events_on_tiles or event.trigger in AUTOMATIC:
            yield paged(event, None)
    usable: list[Item | Ability] = [*project.items.values(), *project.abilities.values()]
    for thing in usable:
        if called := _event_of(thing):
            yield Holder(thing, None, prints.of((Call(event=called),)), frozenset())
    for key in sorted(
        {key for game_map in project.maps.values() for key in random_troops(project, game_map)}
    ):
        battle = RandomBattle(RandomBattle.id_for(key), f"a battle with “{project.troops[key].label}”")
        yield Holder(battle, None, prints.of_a_random_battle(key), frozenset(), frozenset([Trigger.CALLED]))
    for entries in event_entries(project):
        yield Holder(entries, None, prints.of((Call(event=entries.pages[0].event),)), entries.asks)
    if (entries := using_entries(project)).pages:
        yield Holder(entries, None, [], entries.asks)


class Relevance:
    """Whatever moves the party, opens a way or ends the game, and all that leads to that."""

    def __init__(self, project: Project, care: Care = Care.THRIFTY, counts_wounds: bool = False) -> None:
        self.project, self.prints = project, BattleFootprints(project, care, counts_wounds)
        self.every = {holder.id: holder for holder in _holders(project, self.prints)}
        self.every_footprint = [each for holder in self.every.values() for each in holder.prints]
        self.party = PartyStakes(project, self.every_footprint)
        self._asked: set[Fact] = set()  # the facts that matter for more than what they would fetch or cost
        entities = {key: h.thing for key, h in self.every.items() if isinstance(h.thing, Placement)}
        self.holders = {key: self.every[key] for key, entity in entities.items() if blocks(entity) is None}
        self.holders |= {key: holder for key, holder in self.every.items() if _is_a_doormat(holder)}
        if USING in self.every:
            self.holders[USING] = self.every[USING]
        self.facts: set[Fact] = set()
        self.hazards = self.prints.hazards()  # by map, the cells where a step may have to bring a battle
        self._include_hazards()
        self._removable: set[str] = set()
        # Those that a script may need or act on from afar, and those that start by themselves.
        self.on_call = {key for key, holder in self.every.items() if holder.automatic}
        for holder in self.every.values():
            for each in holder.prints:
                is_remote = each.impact == "party" or holder.triggers != {Trigger.ACTION}
                self.on_call.update(holder.named(whom) for whom in each.cast if whom != SELF or is_remote)
                if each.has(RemovesEntity):
                    self._removable.update(map(holder.named, each.cast))
        self.go_by_facing: set[str] = set()  # the entities that a route has step forward or backward
        self.routed: set[str] = set()  # those, and the ones whose Through or speed a route changes
        self.acted_on: set[str] = set()  # the entities that a script moves, hides or removes
        self.moving: set[str] = set()  # those whose own way of moving is followed
        self.watched: set[str] = set()  # those of whom a script asks where they are
        self.by_the_cell: set[int] = set()  # the identities of the commands that ask where the party is
        self.stands_on: dict[str, list[OrderedPair]] = {}  # where one may be when it changes its own cell
        self.locating: set[str] = set()  # the holders whose scripts ask where someone is, or about a cell
        self.countdowns: dict[str, tuple[str, str]] = {}  # by variable, the switch and event that it needs
        self.timed_maps: set[str] = set()  # where the party may be racing against a clock
        for holder in self.every.values():
            for walk in effects_in(holder.prints, Walks):
                self._note_route(holder.named(walk.who or SELF), {step.go for step in walk.steps})
        for holder in self.every.values():
            self.acted_on.update(whom for each in holder.prints for whom in self._acted_on(holder, each))
        self.fixtures = {key for key, entity in entities.items() if self._is_a_fixture(entity)}
        self._may_end = cache(self._may_end_the_script)
        self._sharing: dict[object, list[Holder]] = defaultdict(list)
        for holder in self.every.values():
            for place in holder.places:
                self._sharing[place].append(holder)
        self._weigh_all()

    def _weigh_all(self) -> None:
        project, size = self.project, None
        while size != (size := (len(self.holders), len(self.facts), len(self._asked))):
            for holder in self.every.values():
                self._weigh(holder)
            for game_map in project.maps.values():
                if self.troops_worth_meeting(game_map):
                    self.facts.update(*(read_by(zone.condition, project) for zone in game_map.encounters))
                    self.facts.add(NO_ENCOUNTERS)
            self.facts |= self.party.implied_by(self.facts, self._asked, self.holders)
            if self.has(Fact("order")):
                self.facts.add(Fact("forbidden", "formation"))
            self.facts |= self.prints.implied_by(self.facts)
            if self.menu_matters:
                self.facts.add(NO_MENU)
            if TIMER in self.facts or self.timed_maps or self.moving:
                self.facts.add(NO_RUNNING)
        self.facts -= self.prints.outdone_among(self.facts)

    def include(self, keys: Iterable[str]) -> None:
        """Those holders matter too, and with them all that they go by."""
        self.holders |= {key: self.every[key] for key in list(keys)}
        self._weigh_all()

    def set_moving(self, key: str, route: Command) -> None:
        """The entity's own way of moving is followed. A command like it tells what that may change.

        All that this goes by matters from the next `include` on.
        """
        holder = self.holders[key] = self.every[key]
        holder.moves, holder.prints = True, [*holder.prints, *self.prints.of((route,))]
        self._note_route(
            key, {step.go for each in effects_in(holder.prints[-1:], Walks) for step in each.steps}
        )
        self.moving.add(key)
        self.on_call.add(key)
        self.fixtures.discard(key)

    def watch(self, holder: Holder, named: set[str], with_facing: bool) -> None:
        """The holder asks where those entities are, or about other places."""
        holder.looks_around = True
        self.watched |= named
        self.on_call |= named
        if with_facing:
            turning = {key for key in named if isinstance(self.every[key].thing, Placement)}
            self.go_by_facing |= turning
            self.routed |= turning

    def is_asked(self, fact: Fact) -> bool:
        """Whether a script or a page goes by it, beside any use that it has in shops and battles."""
        return fact in self._asked

    def script_counts(self, holder: Holder, script: Script) -> bool:
        """Whether one of the holder's scripts changes anything that matters."""
        return any(self.counts(holder, each) for each in self.prints.of(script))

    @property
    def misses_wounds(self) -> bool:
        """Whether scripts go by the members' health, and what battles do to it has been left out."""
        is_asked = any(fact.about in HEALTH for fact in self._asked)
        return is_asked and not self.prints.counts_wounds and bool(self.prints.prospects.troops)

    @property
    def menu_matters(self) -> bool:
        """Whether using anything from it can affect progress."""
        is_used = any(not holder.triggers for holder in self.holders.values())
        return is_used or bool(self.party.used or self.party.dressed) or self.has(Fact("order"))

    def _include_hazards(self) -> None:
        """With what answers to a step there, since no battle comes then."""
        if not self.hazards:
            return
        self.facts.add(CALM)
        troops = {
            key for each in self.hazards for key in random_troops(self.project, self.project.maps[each])
        }
        self.holders |= {key: self.every[key] for key in map(RandomBattle.id_for, sorted(troops))}
        for key, holder in self.every.items():
            is_there = holder.home.id in self.hazards if holder.home else key in self.project.events_on_tiles
            if is_there and not holder.triggers.isdisjoint((Trigger.ENTER, Trigger.LEAVE, Trigger.TOUCH)):
                self.holders[key] = holder

    def _note_route(self, who: str, gaits: set[Gait]) -> None:
        if who not in self.every:
            return
        if gaits & {Gait.FORWARD, Gait.BACKWARD}:
            self.go_by_facing.add(who)
        if gaits & {Gait.FORWARD, Gait.BACKWARD, Gait.THROUGH, Gait.SPEED}:
            self.routed.add(who)
        self.every[who].may_go_through |= Gait.THROUGH in gaits

    def _acted_on(self, holder: Holder, footprint: Footprint) -> list[str]:
        """Without those whom a route only turns or dresses, where nothing goes by that."""
        found = []
        for effect in effects_in([footprint], ActsOnEntity):
            whom = holder.named(effect.who or SELF)
            steps = effect.steps if isinstance(effect, Walks) and whom != THE_PARTY else ()
            is_for_show = steps and not any(step.moves or step.go in _LASTING for step in steps)
            if not is_for_show or whom in self.go_by_facing or whom in self.watched or whom in self.moving:
                found.append(whom)
        return found

    def _matters_where(self, who: str) -> bool:
        other = self.every.get(who)
        solid = other and isinstance(other.thing, Placement) and any(p.solid for p in other.thing.pages)
        return who == THE_PARTY or bool(solid) or who in self.holders

    def _is_a_fixture(self, entity: Placement) -> bool:
        """Whether it bars the way for good, and a bump does nothing."""
        holder = self.every[entity.id]
        if entity.id in self.on_call or not blocks(entity) or holder.triggers != {Trigger.ACTION}:
            return False
        return not any(SELF in each.cast and each.impact != "nothing" for each in holder.prints)

    def has(self, fact: Fact) -> bool:
        """Whether the fact can affect progress."""
        return fact in self.facts or ANYTHING in self.facts

    def troops_worth_meeting(self, game_map: Map) -> set[str]:
        """Those of its random battles that may change something that matters."""
        return {
            key for key in random_troops(self.project, game_map) if RandomBattle.id_for(key) in self.holders
        }

    def counts(self, holder: Holder, footprint: Footprint) -> bool:
        """Whether the command changes anything that matters."""
        if footprint.impact == "entities":
            turns = (Fact("switch", each.switch) for each in effects_in([footprint], SetsSwitch))
            return any(map(self._matters_where, self._acted_on(holder, footprint))) or any(
                map(self.has, turns)
            )
        if self.go_by_facing and not footprint.effects:  # such as Face
            named = self.go_by_facing.intersection(map(holder.named, footprint.cast))
            if any(map(self._matters_where, named)):
                return True
        always_counts = footprint.impact in ("party", "ground", "anything") or footprint.has(LeftOut)
        return always_counts or any(map(self.has, holder.own(footprint.writes)))

    def _may_end_the_script(self, holder: Holder, footprint: Footprint) -> bool:
        others = (self.every.get(holder.named(whom)) for whom in footprint.cast)
        absent = any(
            not (each and isinstance(each.thing, Placement) and each.home is holder.home)
            or each.id in self._removable
            for each in others
        )
        flows = {way.flow for way in footprint.command.control_flow()}
        steers = not flows <= {Flow.ON, Flow.BLOCK, Flow.LOOP, Flow.WIND_UP, Flow.CALL}
        calls_itself = Flow.CALL in flows and footprint in self.prints.under(footprint.command)[1:]
        return absent or footprint.is_faulty or steers or calls_itself

    def _decides(self, holder: Holder, footprint: Footprint, counting: set[Footprint]) -> bool:
        """Whether what it reads can affect progress."""
        command = footprint.command
        # A call's arguments decide something only through the variables that get them.
        for inner in [footprint] if isinstance(command, Call) else self.prints.under(command):
            # What guards a question matters too, or a replay might be asked other ones.
            is_its_own = inner is footprint and isinstance(command, ByChance | Inn | Shop)
            asks = inner.command.asks and not is_its_own
            takes_time = inner.command.declared_wait() == "time" and self._is_timed(holder)
            if asks or takes_time or inner in counting or self._may_end(holder, inner):
                return True
        return False

    def _is_timed(self, holder: Holder) -> bool:
        """Whether it matters how long its scripts take."""
        if holder.home and holder.home.id in self.timed_maps:
            return True
        return bool(self.timed_maps and not holder.home) or Trigger.PARALLEL in holder.triggers

    def _weigh(self, holder: Holder) -> None:
        counting = {footprint for footprint in holder.prints if self.counts(holder, footprint)}
        if not counting and holder.id not in self.holders:
            return
        self.holders[holder.id] = holder
        self.facts |= holder.own(holder.asks)
        self._asked |= holder.asks
        for place in (*holder.places, *_faced_from(holder)):  # one may answer in place of another
            self.holders |= {other.id: other for other in self._sharing[place]}
        for footprint in holder.prints:
            if self._decides(holder, footprint, counting):
                self.facts |= holder.own(footprint.reads)
                self._asked.update(() if footprint.has(Trades) else footprint.reads)
                if any(each.sources & BY_POSITION for each in reads_in(footprint.command)):
                    self.locating.add(holder.id)
                    self.holders |= {key: self.every[key] for key in self.every.keys() & footprint.cast}
            if footprint in counting:
                for whom in self.every.keys() & self._acted_on(holder, footprint):
                    self.holders[whom] = self.every[whom]
            for whom in self._removable.intersection(map(holder.named, footprint.cast)) & self.every.keys():
                self.holders[whom] = self.every[whom]
