"""Adds to what matters all that only matters because time passes."""

from collections.abc import Iterator

from editor.analysis.prover.footprints import TIMER, Footprint
from editor.analysis.prover.formula_reads import BY_POSITION, deciding_formulas, reads_in, reads_of
from editor.analysis.prover.relevance import Holder, Relevance
from editor.analysis.prover.timing.movers import Movers
from editor.analysis.prover.timing.play_time import PlayTime, play_time_in
from engine.commands.conditions import OwnSwitchIs, SwitchIs
from engine.commands.effects import RemovesEntity, SetsOwnSwitch, SetsSwitch, Walks
from engine.commands.entities import MoveRoute
from engine.commands.exits import Flow
from engine.commands.flow import WaitUntil
from engine.model.actors import EntityPage, Placement
from engine.model.formulas.vocabulary import Source
from engine.model.frozen import Record
from engine.model.scripts import AUTOMATIC, CellEvent, Condition, Page, SpecialEvent, Trigger

_AnyPage = Page | EntityPage | SpecialEvent


def pages_of(holder: Holder) -> tuple[_AnyPage, ...]:
    """Those of an entity or an event. Nothing else has any that start by themselves."""
    return holder.thing.pages if isinstance(holder.thing, Placement | CellEvent | SpecialEvent) else ()


class Survey:
    """What the project has that goes by time."""

    def __init__(self, relevance: Relevance) -> None:
        """It adds to the relevance."""
        self._relevance = relevance
        self.movers = Movers(relevance)
        self.by_position: set[str] = set()  # the holders that look where someone is at every tick
        self.paged_by_position: set[str] = set()  # those of them that do so to turn their pages
        relevance.include(key for key, holder in relevance.every.items() if self._may_hold_for_ever(holder))
        size = None
        while size != (size := (len(relevance.holders), len(relevance.facts), len(self.movers.ranges))):
            self._note_watchers()
            self._note_delays()
            self.movers.find_more()
            for key in self.movers.ranges.keys() - relevance.moving:
                relevance.set_moving(key, MoveRoute().swap(steps=self.movers.steps_of(key), repeat=True))
        self.background = {  # the identities of the parallel scripts that matter
            id(page.script): holder
            for holder in relevance.holders.values()
            for page in self._parallel(holder)
        }
        records = [record for holder in relevance.holders.values() for record in self._deciding(holder)]
        formulas = [each.text for record in records for each in deciding_formulas(record)]
        timed = [formula for formula in formulas if Source.TIME in reads_of(formula).sources]
        found = play_time_in(timed)
        self.follows_play_time, self.play_time = found is not None, found or PlayTime()
        compared = (each for record in records for reads in reads_in(record) for each in reads.compared)
        self.reads_seconds = any(each.about == "timer" and each.number != 0 for each in compared)
        if self.play_time:
            relevance.timed_maps.update(relevance.project.maps)
            self._note_delays()
        self._busy_maps = {holder.home.id if holder.home else None for holder in self.background.values()}
        has_routes = any(each.has(Walks) for holder in relevance.holders.values() for each in holder.prints)
        self.has_clocks = (
            bool(self.background or self.play_time or self.by_position)
            or has_routes
            or TIMER in relevance.facts
        )

    def has_a_background(self, map_id: str) -> bool:
        """Whether a parallel script that matters may run there, or the play time matters."""
        return bool(self.play_time) or not self._busy_maps.isdisjoint((None, map_id))

    def _parallel(self, holder: Holder) -> Iterator[_AnyPage]:
        for page in pages_of(holder):
            if page.trigger is Trigger.PARALLEL and self._relevance.script_counts(holder, page.script):
                yield page

    def _deciding(self, holder: Holder) -> Iterator[Record]:
        """Its conditions, and the commands of which something that matters goes by what they read."""
        yield from filter(None, (page.condition for page in pages_of(holder)))
        for each in holder.prints:
            if each.reads and all(map(self._relevance.has, holder.own(each.reads))):
                yield each.command

    def goes_by_the_clock(self, holder: Holder) -> bool:
        """Whether it reads the play time or the timer's seconds, which change with no fact."""
        found = [reads for record in self._deciding(holder) for reads in reads_in(record)]
        sources = {source for reads in found for source in reads.sources}
        return Source.TIME in sources or (self.reads_seconds and Source.TIMER in sources)

    def is_slow(self, holder: Holder) -> bool:
        """Whether it has a parallel script that matters, and may take more than a few ticks."""
        for page in self._parallel(holder):
            prints = self._relevance.prints.of(page.script)
            read = {fact for each in prints for fact in each.reads}
            counts = any(fact.about == "variable" and fact in read for each in prints for fact in each.writes)
            if counts or any(each.command.declared_wait() == "time" for each in prints):
                return True
        return False

    def _note_watchers(self) -> None:
        relevance = self._relevance
        for holder in list(relevance.holders.values()):
            polled = [each for page in self._parallel(holder) for each in relevance.prints.of(page.script)]
            polled = [each for each in polled if all(map(relevance.has, holder.own(each.reads)))]
            conditions = [page.condition for page in pages_of(holder) if page.condition]
            records: list[Record] = [*conditions, *(each.command for each in polled)]
            if any(map(_goes_by_position, conditions)):
                self.paged_by_position.add(holder.id)
            if any(map(_goes_by_position, records)):
                self.by_position.add(holder.id)
                relevance.watched.add(holder.id)
                relevance.watched.update(holder.named(whom) for each in polled for whom in each.cast)
                relevance.include(relevance.watched & relevance.every.keys())

    def _note_delays(self) -> None:
        """Against the clock, a scene on the way matters for the time that it takes."""
        relevance = self._relevance
        for holder in filter(self.is_slow, list(relevance.holders.values())):
            if holder.home:
                relevance.timed_maps.add(holder.home.id)
            elif self.can_be_started(holder):
                relevance.timed_maps.update(relevance.project.maps)
        if TIMER in relevance.facts:
            relevance.timed_maps.update(relevance.project.maps)
        if relevance.timed_maps:
            relevance.include(key for key, holder in relevance.every.items() if self._delays(holder))

    def can_be_started(self, holder: Holder) -> bool:
        """Whether it goes by anything that another script changes, as a countdown does and a day does not."""
        read = holder.own(holder.asks.union(*(each.reads for each in holder.prints)))
        others = (other for other in self._relevance.holders.values() if other is not holder)
        return any(not read.isdisjoint(other.own(each.writes)) for other in others for each in other.prints)

    def _delays(self, holder: Holder) -> bool:
        if holder.home and holder.home.id not in self._relevance.timed_maps:
            return False
        unasked = (
            page for page in pages_of(holder) if page.trigger not in (Trigger.ACTION, Trigger.PARALLEL)
        )
        prints = (each for page in unasked for each in self._relevance.prints.of(page.script))
        return any(each.command.declared_wait() for each in prints)

    def _may_hold_for_ever(self, holder: Holder) -> bool:
        """The engine stops an endless script, unless the game's rules say no or it keeps asking something."""
        stops = self._relevance.project.settings.event_rules.stops_endless_scripts
        for number, page in enumerate(pages := pages_of(holder)):
            prints = self._relevance.prints.of(page.script)
            if not prints or (stops and not any(each.command.asks for each in prints)):
                continue
            if page.trigger is Trigger.PARALLEL:
                continue
            if any(map(_may_repeat, prints)):
                return True
            if page.trigger is Trigger.AUTORUN and not self._turns_itself_off(pages, number):
                return True
        return False

    def _turns_itself_off(self, pages: tuple[_AnyPage, ...], number: int) -> bool:
        """Whether each run of that page is sure to end it."""
        page = pages[number]
        prints = self._relevance.prints
        if any(
            way.flow not in _ONWARD for each in prints.of(page.script) for way in each.command.control_flow()
        ):
            return False
        later = [
            each.condition for each in pages[number + 1 :] if each.trigger not in AUTOMATIC or not each.script
        ]
        for effect in (effect for command in page.script for effect in prints.under(command)[0].effects):
            if isinstance(effect, RemovesEntity) and effect.who is None:
                return True
            if any(_makes(effect, each, True) for each in later):
                return True
            if number == 0 and _makes(effect, page.condition, False):
                return True
        return False


_ONWARD = (Flow.ON, Flow.BLOCK, Flow.CALL, Flow.WIN, Flow.LOSE)


def _goes_by_position(record: Record) -> bool:
    return any(reads.sources & BY_POSITION for reads in reads_in(record))


def _may_repeat(footprint: Footprint) -> bool:
    command = footprint.command
    if isinstance(command, MoveRoute):
        return command.keep_trying and command.wait and footprint.has(Walks)
    is_a_loop = command.kind == "loop" or command.jump_label is not None
    return is_a_loop or isinstance(command, WaitUntil)


def _makes(effect: object, condition: Condition | None, holds: bool) -> bool:
    if isinstance(effect, SetsSwitch) and isinstance(condition, SwitchIs):
        return effect.switch == condition.switch and effect.on is (condition.on == holds)
    if isinstance(effect, SetsOwnSwitch) and isinstance(condition, OwnSwitchIs):
        return effect.letter == condition.letter and effect.on is (condition.on == holds)
    return False
