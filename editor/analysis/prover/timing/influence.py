"""How setting off an event bears on what goes on in the background, and the other way round."""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from editor.analysis.prover.background.survey import BackgroundSurvey
from editor.analysis.prover.dependence import Dependence, FactUse, PlacedHolder
from editor.analysis.prover.footprints import TIMER, Fact, read_by
from editor.analysis.prover.relevance import Holder, Relevance
from engine.model.geometry import ORIGIN


class Influence(NamedTuple):
    reads: tuple[Fact, ...] = ()  # those that change by themselves, and decide what comes of it
    stirs: frozenset[Fact] = frozenset()  # those that it may write, and that something slow goes by
    by_the_clock: bool = False  # it reads a time
    is_late: bool = False  # it may do any of this after it has waited
    takes_time: bool = False  # and that wait is not up to the player
    travels: bool = False

    @property
    def is_timed(self) -> bool:
        """Whether it matters when it is set off."""
        return bool(self.reads or self.stirs or self.by_the_clock)


class Influences:
    def __init__(self, relevance: Relevance, dependence: Dependence, survey: BackgroundSurvey) -> None:
        self._relevance, self._dependence, self._survey = relevance, dependence, survey
        self.of, self._automatic = cache(self._of), cache(self._automatic_on)
        self.is_slow = cache(survey.is_slow)

    def _automatic_on(self, map_id: str) -> tuple[list[PlacedHolder], FactUse, FactUse]:
        """What starts there by itself and is over at once, and the use of facts by the slow and by all."""
        depends = self._dependence
        sites = [site for site in depends.sites[map_id] if site.holder.starts_by_itself]
        slow = [site for site in sites if self.is_slow(site.holder) or site.holder.moves]
        timer = depends.of_the_timer if TIMER in self._relevance.facts else FactUse()
        quick = [site for site in sites if site not in slow]
        return quick, timer.plus(*map(depends.alone, slow)), timer.plus(depends.of_map(map_id))

    def _of(self, map_id: str, sites: tuple[PlacedHolder, ...], ground: frozenset[Fact]) -> Influence:
        """Of these sites together, and of cells that can change."""
        depends, (quick, slow, every) = self._dependence, self._automatic(map_id)
        whole = FactUse().plus(*map(depends.of, sites))
        abroad = whole.maps - {map_id, ""}
        entered = (site for key in abroad for site in depends.sites[key] if site.holder.starts_by_itself)
        involved = dict.fromkeys((*sites, *(site for site in entered if site.holder.home)))
        size = None
        while size != (size := len(involved)):
            writes = frozenset[Fact]().union(*(depends.alone(site).writes for site in involved))
            involved |= {site: None for site in quick if not writes.isdisjoint(depends.alone(site).facts)}
        reads = ground.union(*map(self._read_by, involved))
        if whole.walks:
            reads |= depends.surroundings(map_id).facts
        if abroad:
            reads |= self._cut_short(map_id)
        holders = [site.holder for site in involved]
        by_the_clock = any(map(self._survey.goes_by_the_clock, holders))
        found = Influence(tuple(sorted(reads & every.writes)), writes & slow.facts, by_the_clock)
        shared = {*found.reads, *found.stirs}
        is_late = found.is_timed and _acts_late(holders, shared, by_the_clock, bool(abroad))
        travels = any(each.impact == "party" for holder in holders for each in holder.prints)
        waits = {each.command.declared_wait() for holder in holders for each in holder.prints}
        return found._replace(is_late=is_late, takes_time=is_late and "time" in waits, travels=travels)

    def of_leaving(self, map_id: str, influence: Influence) -> Influence:
        """For a step that also crosses a border, beyond which anything may start by itself."""
        reads = {*influence.reads, *self._automatic(map_id)[2].writes}
        return influence._replace(reads=tuple(sorted(reads)), travels=True)

    def of_anything(self, map_id: str, needs: FactUse) -> Influence:
        """For an action that tells only its use of facts, with all that starts by itself among them."""
        _, slow, every = self._automatic(map_id)
        return Influence(
            tuple(sorted(every.writes & self._read_on_request)), (needs.writes - every.writes) & slow.facts
        )

    @cached_property
    def _read_on_request(self) -> set[Fact]:
        """By what is used from the menu, and by random battles."""
        project = self._relevance.project
        usable = (each for each in self._relevance.holders.values() if not each.triggers)
        zones = (zone for game_map in project.maps.values() for zone in game_map.encounters)
        return set[Fact]().union(
            *(self._dependence.alone(PlacedHolder(each, "", ORIGIN)).facts for each in usable),
            *(read_by(zone.condition, project) for zone in zones),
        )

    def _cut_short(self, map_id: str) -> set[Fact]:
        """What the map's own scripts in the background write, which stays as it is when the party leaves."""
        sites = (site for site in self._dependence.sites[map_id] if site.holder.starts_by_itself)
        return {fact for site in sites if site.holder.home for fact in self._dependence.alone(site).writes}

    def _read_by(self, site: PlacedHolder) -> set[Fact]:
        """Without those that it only writes."""
        holder, needs = site.holder, self._dependence.alone(site)
        read = holder.asks.union(*(each.reads for each in holder.prints))
        is_own = (fact for fact in needs.writes if "#" in fact.key)
        return set(needs.facts - (needs.writes - read)).union(is_own)


def _acts_late(holders: Iterable[Holder], shared: set[Fact], by_the_clock: bool, leaves: bool) -> bool:
    has_waited = False
    for holder in holders:
        kinds = {each.command.kind for each in holder.prints}
        repeats = "loop" in kinds or any(each.command.jump_label is not None for each in holder.prints)
        has_waited |= repeats and any(each.command.declared_wait() for each in holder.prints)
        for each in holder.prints:
            has_waited |= each.command.kind == "wait_until"
            touches = not shared.isdisjoint(each.reads | each.writes) or (by_the_clock and bool(each.reads))
            if has_waited and (touches or (leaves and each.impact == "party")):
                return True
            has_waited |= bool(each.command.declared_wait())
    return False
