"""Adds to what matters all that only matters because time passes, or because of where someone stands."""

from collections import defaultdict
from collections.abc import Iterator

from editor.analysis.prover.background.countdowns import countdown_variables
from editor.analysis.prover.background.endless import may_hold_for_ever
from editor.analysis.prover.background.movers import Movers
from editor.analysis.prover.background.play_time import PlayTime, play_time_in
from editor.analysis.prover.background.positions import positions_in
from editor.analysis.prover.background.reaches import Reaches
from editor.analysis.prover.footprints import TIMER, Fact, Footprint, effects_in
from editor.analysis.prover.formula_reads import deciding_formulas, reads_in, reads_of
from editor.analysis.prover.relevance import Holder, HolderPage, Relevance, pages_of
from engine.commands.effects import ChangesCell, SetsVariable, Walks
from engine.commands.entities import MoveRoute
from engine.model.actors import Placement
from engine.model.formulas.vocabulary import Source
from engine.model.frozen import Record
from engine.model.scripts import Trigger


class BackgroundSurvey:
    """What the project has that goes by time or by places."""

    def __init__(self, relevance: Relevance) -> None:
        """It adds to the relevance."""
        self._relevance = relevance
        self.movers = Movers(relevance)
        self._reaches = Reaches(relevance, self.movers.terrain)
        self.by_position: set[str] = set()  # the holders that look where the party is at every tick
        self.paged_by_position: set[str] = set()  # those of them that do so to turn their pages
        self.follows_positions: set[str] = set()  # the holders whose formulas may go by places
        self.looks_at_facing = False  # one of those `by_position` does
        self.play_time, self.follows_play_time = PlayTime(), True
        holders = relevance.every.values()
        relevance.include(each.id for each in holders if may_hold_for_ever(relevance, each) or _bridges(each))
        size = None
        while size != (size := self._size()):
            self._note_play_time()
            wanted = [*self._watched(), *self._delaying(), *self._in_the_way_of_routes()]
            self.movers.find_more()
            for key in self.movers.ranges.keys() - relevance.moving:
                relevance.set_moving(key, MoveRoute().swap(steps=self.movers.steps_of(key), repeat=True))
            if wanted or relevance.timed_maps or relevance.moving:
                relevance.include(wanted)
        self._note_cells_changed_elsewhere()
        holders = relevance.holders.values()
        self.slow = {holder for holder in holders if self.is_slow(holder)}
        written = (fact for holder in self.slow for each in holder.prints for fact in each.writes)
        self.counted = {fact.key for fact in written if fact.about == "variable" and relevance.has(fact)}
        relevance.countdowns.update(countdown_variables(relevance, self.slow))
        # By the identities of the parallel scripts that matter.
        self.background = {id(page.script): holder for holder in holders for page in self._parallel(holder)}
        self._busy_maps = {holder.home.id if holder.home else None for holder in self.background.values()}
        records = (record for holder in holders for record in self._deciding(holder))
        compared = (each for record in records for reads in reads_in(record) for each in reads.compared)
        self.reads_seconds = any(each.about == "timer" and each.number != 0 for each in compared)
        has_routes = any(each.has(Walks) for holder in holders for each in holder.prints)
        self.has_clocks = has_routes or bool(self.background or relevance.timed_maps or self.by_position)

    def _size(self) -> tuple[int, ...]:
        relevance = self._relevance
        return len(relevance.holders), len(relevance.facts), len(relevance.moving), len(relevance.timed_maps)

    def has_a_background(self, map_id: str) -> bool:
        """Whether a parallel script that matters may run there, or the play time matters."""
        return bool(self.play_time) or not self._busy_maps.isdisjoint((None, map_id))

    def _parallel(self, holder: Holder) -> Iterator[HolderPage]:
        for page in pages_of(holder) if Trigger.PARALLEL in holder.triggers else ():
            if page.trigger is Trigger.PARALLEL and self._relevance.script_counts(holder, page.script):
                yield page

    def _is_deciding(self, footprint: Footprint) -> bool:
        """Whether something that matters goes by the time or a place that it reads."""
        return any(fact.about == "unfollowed" and self._relevance.has(fact) for fact in footprint.reads)

    def _deciding(self, holder: Holder) -> Iterator[Record]:
        """Its conditions and commands that may do so."""
        if any(fact.about == "unfollowed" for fact in holder.asks):
            yield from filter(None, (page.condition for page in pages_of(holder)))
        yield from (each.command for each in holder.prints if self._is_deciding(each))

    # Time

    def _note_play_time(self) -> None:
        records = (record for holder in self._relevance.holders.values() for record in self._deciding(holder))
        formulas = (each.text for record in records for each in deciding_formulas(record))
        found = play_time_in(formula for formula in formulas if Source.TIME in reads_of(formula).sources)
        self.follows_play_time, self.play_time = found is not None, found or PlayTime()

    def goes_by_the_clock(self, holder: Holder) -> bool:
        """Whether it reads the play time or the timer's seconds, which change with no fact."""
        found = [reads for record in self._deciding(holder) for reads in reads_in(record)]
        sources = {source for reads in found for source in reads.sources}
        return Source.TIME in sources or (self.reads_seconds and Source.TIMER in sources)

    def is_slow(self, holder: Holder) -> bool:
        """Whether it has a parallel script that matters, and may take more than a few ticks."""
        prints = (each for page in self._parallel(holder) for each in self._relevance.prints.of(page.script))
        return any(each.command.declared_wait() == "time" or self._counts_ticks(each) for each in prints)

    def _counts_ticks(self, footprint: Footprint) -> bool:
        for change in effects_in([footprint], SetsVariable):
            fact = Fact("variable", change.variable)
            if self._relevance.has(fact) and (change.operation != "set_to" or fact in footprint.reads):
                return True
        return False

    def can_be_started(self, holder: Holder) -> bool:
        """Whether it goes by anything that another script changes, as a countdown does and a day does not."""
        read = holder.own(holder.asks.union(*(each.reads for each in holder.prints)))
        others = (other for other in self._relevance.holders.values() if other is not holder)
        return any(not read.isdisjoint(other.own(each.writes)) for other in others for each in other.prints)

    def _delaying(self) -> Iterator[str]:
        """Against the clock, a scene on the way matters for the time that it takes."""
        relevance, timed = self._relevance, self._relevance.timed_maps
        for holder in filter(self.is_slow, relevance.holders.values()):
            if holder.home:
                timed.add(holder.home.id)
            elif len(timed) < len(relevance.project.maps) and self.can_be_started(holder):
                timed.update(relevance.project.maps)
        if TIMER in relevance.facts or self.play_time:
            timed.update(relevance.project.maps)
        # An entry script also takes the tick in which the party could have got ahead of a quick one.
        stirring = [each for each in relevance.holders.values() if each.moves or any(self._parallel(each))]
        start = relevance.project.settings.start
        busy = timed.union(each.home.id if each.home else start.map for each in stirring if start)
        walked = timed.union(each.home.id for each in stirring if each.moves and each.home)
        for holder in relevance.every.values() if busy else ():
            if holder.id in relevance.holders:
                continue
            for page in (each for each in pages_of(holder) if each.script):
                if page.trigger in (Trigger.MAP_ENTRY, Trigger.AUTORUN):
                    delays = not holder.home or holder.home.id in busy
                elif page.trigger in (Trigger.ACTION, Trigger.PARALLEL):
                    delays = False
                else:
                    is_on_the_way = holder.home.id in walked if holder.home else bool(walked)
                    prints = relevance.prints.of(page.script) if is_on_the_way else ()
                    delays = any(each.command.declared_wait() for each in prints)
                if delays:
                    yield holder.id

    # Places

    def _watched(self) -> Iterator[str]:
        """The entities of whom something that matters asks where they are."""
        relevance = self._relevance
        for holder in relevance.holders.values():
            reads = positions_in(records := list(self._deciding(holder)))
            if not (reads.words or reads.entities):
                continue
            named = {holder.named(whom) for whom in reads.entities} & relevance.every.keys()
            relevance.watch(holder, named, reads.of_facing)
            yield from named
            relevance.by_the_cell.update(
                id(record) for record in records if positions_in([record]).of_the_party
            )
            polled = (each for page in self._parallel(holder) for each in relevance.prints.of(page.script))
            polls = positions_in(each.command for each in polled if self._is_deciding(each))
            turns = positions_in(filter(None, (page.condition for page in pages_of(holder))))
            if turns.of_the_party:
                self.paged_by_position.add(holder.id)
            if turns.of_the_party or polls.of_the_party:
                self.by_position.add(holder.id)
                self.looks_at_facing |= turns.of_facing or polls.of_facing
            is_exact = reads.are_kept and not (holder.automatic and reads.of_the_party)
            if holder.triggers and (is_exact or holder.id in self.by_position):
                self.follows_positions.add(holder.id)

    def _in_the_way_of_routes(self) -> Iterator[str]:
        """Where no entity steps onto another or onto an event, those that are not always there."""
        relevance = self._relevance
        if not relevance.project.settings.event_rules.entities_block_each_other:
            return
        walkers: dict[str, list[str]] = defaultdict(list)
        for key in relevance.holders.keys() & {*self._reaches.moved, *relevance.moving}:
            home = relevance.every[key].home
            walkers[home.id if home else ""].append(key)
        for holder in relevance.every.values():
            if holder.id in relevance.holders or not (holder.home and holder.home.id in walkers):
                continue
            is_moved = holder.id in relevance.acted_on
            if is_moved or _comes_and_goes(holder):
                cells = {cell for _, cell in holder.places}
                reaches = (
                    self.movers.ranges.get(key) or self._reaches.of(key) for key in walkers[holder.home.id]
                )
                if is_moved or any(reach is None or not reach.isdisjoint(cells) for reach in reaches):
                    yield holder.id

    def _note_cells_changed_elsewhere(self) -> None:
        relevance = self._relevance
        for key in relevance.holders.keys() & {*self._reaches.moved, *relevance.moving}:
            if any(each.marker is None for each in effects_in(relevance.every[key].prints, ChangesCell)):
                relevance.stands_on[key] = sorted(self.movers.ranges.get(key) or self._reaches.of(key) or ())


def _bridges(holder: Holder) -> bool:
    """Whether one of its pages decides the passability of its cell."""
    pages = holder.thing.pages if isinstance(holder.thing, Placement) else ()
    return any(page.options.passability is not None for page in pages)


def _comes_and_goes(holder: Holder) -> bool:
    throughs = (
        {page.options.through for page in holder.thing.pages} if isinstance(holder.thing, Placement) else ()
    )
    return len(throughs) > 1 or all(page.condition for page in pages_of(holder))
