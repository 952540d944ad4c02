"""Gathers the ends of one battle that real plays show."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable
from copy import copy
from typing import Self

from editor.analysis.battles.ingredients import BattleIngredients
from editor.analysis.battles.plays import PlayFinder, PlayStyle
from editor.analysis.battles.positions import Advantage, is_as_good
from editor.analysis.battles.running import BattleEnd
from editor.analysis.prover.battles.stakes import Stakes, Story
from engine.state.battle import PARTY
from engine.state.game import GameState


class Evidence:
    """For a game whose battle has not yet begun. Of ends that are alike it keeps the first."""

    def __init__(
        self, stakes: Stakes, ingredients: BattleIngredients, state: GameState, spend: Callable[[], None]
    ) -> None:
        self.state, self._stakes, self._ingredients = state, stakes, ingredients
        assert state.seats[0].battle
        self._battle, self._finder = state.seats[0].battle, PlayFinder(ingredients, state, spend)
        self.ends: dict[Story, dict[Advantage, BattleEnd]] = defaultdict(dict)
        self.can_be_harmless = False
        self._tried: set[Hashable] = set()  # and not worth trying again

    def copy(self) -> Self:
        """One whose ends can be changed apart from these."""
        other = copy(self)
        other.ends = defaultdict(dict, {story: dict(ends) for story, ends in self.ends.items()})
        return other

    def note(self, end: BattleEnd | None) -> None:
        if end and (end.outcome or end.state.ending is not None):
            story = self._stakes.story(self.state, end)
            alike, advantage = self.ends[story], self._stakes.advantage(end.battle)
            is_harmless = end.outcome == "won" and self.is_harmless(end)
            if advantage not in alike or (is_harmless and not self.is_harmless(alike[advantage])):
                alike[advantage] = end
            self.can_be_harmless |= is_harmless

    def is_harmless(self, end: BattleEnd) -> bool:
        """Whether the party has lost nothing."""
        statuses = self._ingredients.project.statuses
        for old, new in zip(self._battle.fighters, end.battle.fighters, strict=False):
            caught = {each.status for each in new.ailments} - {each.status for each in old.ailments}
            is_worse = new.hp < old.hp or new.mp < old.mp or any(statuses[k].outlasts_battle for k in caught)
            if old.side == PARTY and is_worse:
                return False
        return all(end.battle.items.get(key, 0) >= count for key, count in self._battle.items.items())

    def has(self, story: Story, at_least: Advantage = ()) -> bool:
        return any(is_as_good(each, at_least) for each in self.ends.get(story, ()))

    def look_for(self, stories: Collection[Story], effort: int, is_enough: Callable[[Story], bool]) -> None:
        """First with a party that spends nothing, and if a story is still lacking with all that it has."""
        for outcome in dict.fromkeys(each.outcome for each in stories):
            wanted, aim = [each for each in stories if each.outcome == outcome], outcome or "won"
            thrifty = PlayStyle(aim, spares=frozenset(self._battle.items), spares_mp=True)
            self._until(thrifty, effort, wanted, is_enough)
            if aim == "won" and self._has_mp:
                self._until(thrifty._replace(spares_mp=False), effort, wanted, self._is_the_best(is_enough))
            if aim == "won" and self._has_items:
                self._until(PlayStyle(aim), effort, wanted, self.has)
            if not self._stakes.is_rough or self._ingredients.has_scripts:
                self.search(effort, self.has, wanted)
        if self._ingredients.has_scripts or "escape" in self._ingredients.consequences:
            self._until(PlayStyle("anyhow"), 2 * effort, stories, self.has)

    def search(self, effort: int, is_enough: Callable[[Story], bool], stories: Collection[Story]) -> None:
        """Through all orders, with real dice."""
        self._until(None, effort, stories, is_enough)

    def _is_the_best(self, is_enough: Callable[[Story], bool]) -> Callable[[Story], bool]:
        """MP are worth spending for a better end only where HP are counted."""
        return is_enough if "hp" in self._stakes.follows else self.has

    @property
    def _has_mp(self) -> bool:
        return any(each.abilities and each.mp for each in self._battle.fighters if each.side == PARTY)

    @property
    def _has_items(self) -> bool:
        return not self._stakes.usable.isdisjoint(self._battle.items)

    def _until(
        self,
        style: PlayStyle | None,
        effort: int,
        stories: Iterable[Story],
        is_enough: Callable[[Story], bool],
    ) -> None:
        """With no style, it searches."""
        if (style, effort) in self._tried:
            return
        attempts = (
            self._finder.sampled(style, effort) if style else self._finder.searched(effort // 100, 3 * effort)
        )
        while not all(map(is_enough, stories)):
            if (end := next(attempts, None)) is None:
                self._tried.add((style, effort))
                return
            self.note(end)

    def use_up(self, outcome: str, items: Iterable[str], tries: int) -> None:
        """Looks for an end with none of them left."""
        if carried := frozenset(items).intersection(self._battle.items, self._stakes.usable):
            if (outcome, carried, tries) in self._tried:
                return
            self._tried.add((outcome, carried, tries))
            for seed in range(tries):
                self.note(end := self._finder.played(PlayStyle(outcome, wastes=carried), seed))
                if end and end.outcome == outcome and carried.isdisjoint(end.battle.items):
                    return

    def wear_down(self, outcome: str, tries: int) -> None:
        """Looks for an end with the party as badly off as can be."""
        idle = PlayStyle("lost")
        wasteful = PlayStyle("lost", wastes=frozenset(self._stakes.supplies), wastes_mp=True)
        for seed in range(tries):
            for waiting in (wasteful, idle)[: 1 + (self._has_mp or self._has_items)]:
                self.note(self._finder.dragged_out(waiting, PlayStyle(outcome), seed))

    def follow(self, end: BattleEnd, tries: int, is_enough: Callable[[], bool]) -> None:
        """Looks for real dice for an end that free ones have led to."""
        for seed in range(tries):
            if end.play is None or is_enough():
                return
            self.note(self._finder.followed(end.play, seed))
