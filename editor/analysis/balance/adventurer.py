"""How a player gets by between the steps of the story: random battles, healing, inns, grinding, defeats."""

from collections import Counter
from collections.abc import Callable, Container
from random import Random
from statistics import fmean

from editor.analysis.balance import upkeep
from editor.analysis.balance.quick_game import DefeatedError, QuickGame
from editor.analysis.balance.styles import PlayerStyle
from editor.analysis.balance.tactics import Thrifty
from editor.analysis.balance.workload import Workload
from engine.model.enemies import EncounterTable
from engine.model.frozen import FrozenMap
from engine.model.project import Project
from engine.rules.battle.tactics import Tactics
from engine.rules.events import encounters
from engine.state.belongings import add_gold, set_members
from engine.state.copying import changed
from engine.state.entities import TICKS_PER_SECOND
from engine.state.game import GameState
from engine.state.members import fighting_members, healed
from engine.state.rides import pace

MOST_PRACTICE = 40  # battles in a row
_LONGEST_WAY_BACK, _REST_SECONDS, _RELOAD_SECONDS = 150, 15, 20
_MOST_BATTLES_BACK = 4
_TOO_WEAK_TO_GRIND = 0.5  # of the party's HP, with no inn


class Adventurer(QuickGame):
    """It uses up no item that is `kept`, and leaves `reserve` gold when it shops."""

    def __init__(
        self,
        project: Project,
        state: GameState,
        style: PlayerStyle,
        work: Workload,
        seed: int,
        kept: Container[str],
    ) -> None:
        super().__init__(project, state, style, work)
        self.tally = Counter[str]()
        self.reserve, self.battles_here = 0, 0  # the latter on this map
        self.expects_a_boss = self.wants_battles = False
        self._kept, self._dice = kept, Random(f"{style.name}/{seed}")
        self._extra_steps = self._loaded_at = self._left_the_inn = 0.0
        self._tables: list[EncounterTable] = []  # in the order in which they were met
        self._practice_due = 0
        self._inn_price: int | None = None
        self._store: upkeep.Store | None = None
        self._sorted_out: object = None
        self.reload(self.state)

    @property
    def level(self) -> float:
        """The average of those who fight."""
        return fmean([each.level for each in fighting_members(self.project, self.state.party())] or [0])

    @property
    def health(self) -> float:
        return upkeep.hp_share(self.project, self.state)

    def reload(self, saved: GameState) -> None:
        """With other dice."""
        self.state = changed(saved, seed=self._dice.getrandbits(31), random=FrozenMap())

    def suffer_defeat(self, saved: GameState) -> None:
        """It costs the time since the last save. Whoever has just been beaten saves before trying again."""
        self.tally["defeats"] += 1
        played = self.seconds - self._loaded_at
        is_wary = self._loaded_at and played < self.style.saves_every
        self.seconds += _RELOAD_SECONDS + (0 if is_wary else played % self.style.saves_every)
        self._loaded_at = self.seconds
        self.reload(saved)

    def would_rest(self, price: int) -> bool:
        """At an inn that is near, which it remembers."""
        self._inn_price, self._left_the_inn = price, self.seconds
        can_pay = price <= max(0, self.state.party().gold - self.reserve)
        return can_pay and upkeep.needs_rest(self.project, self.state, self.style.rests_below)

    def would_shop(self, store: upkeep.Store) -> bool:
        """The same for a shop."""
        self._store = store
        return bool(self._shopping(store).choices)

    def shop_at(self, store: upkeep.Store) -> None:
        self._apply(self._shopping(store))

    def _shopping(self, store: upkeep.Store) -> upkeep.MenuWork:
        reserve = self.reserve + (self._inn_price or 0)
        return upkeep.shopped(self.project, self.state, store, self.style, reserve, self._kept)

    def _apply(self, changes: upkeep.MenuWork) -> None:
        self.state = changes.state
        self.seconds += 2 * changes.choices * self.style.choice_seconds

    def look_after_the_party(self) -> None:
        """Equips and heals it."""
        party, style = self.state.party(), self.style
        if (belongings := (set(party.items), len(party.members))) != self._sorted_out:
            self._sorted_out = belongings
            self._apply(upkeep.equipped(self.project, self.state, self._kept))
        below = style.heals_for_a_boss_below if self.expects_a_boss else style.heals_below
        self._apply(upkeep.patched_up(self.project, self.state, below, self._kept, self.expects_a_boss))

    after_random_battle = look_after_the_party

    def heal_fully(self) -> None:
        draft = self.draft()
        set_members(draft, 0, (healed(self.project, member) for member in self.state.party().members))
        self.state = draft.commit()

    @property
    def _can_rest(self) -> bool:
        price = self._inn_price
        return price is not None and price <= self.state.party().gold and not self.is_racing

    def _rest(self) -> bool:
        """At the last inn and shop, if it can pay. The way is counted and not walked."""
        if not self._can_rest:
            return False
        add_gold(draft := self.draft(), 0, -(self._inn_price or 0))
        self.state = draft.commit()
        self.heal_fully()
        self.tally["rests"] += 1
        self.seconds += _REST_SECONDS + min(_LONGEST_WAY_BACK, self.seconds - self._left_the_inn)
        if self._store:
            self.shop_at(self._store)
        return True

    def turn_back(self) -> None:
        """Coming back from the inn, it meets as many battles as it has met on this map."""
        if upkeep.needs_rest(self.project, self.state, self.style.rests_below) and self._rest():
            for _ in range(min(_MOST_BATTLES_BACK, self.battles_here)):
                self._seek_a_battle()

    def practise_in_a_new_area(self) -> None:
        battles, self._practice_due = self.tally["random_battles"] + self._practice_due, 0
        self.grind(lambda: self.tally["random_battles"] >= battles)

    def grind(self, is_enough: Callable[[], bool], most: int = MOST_PRACTICE) -> None:
        """In the latest area with random battles, or after each defeat in an earlier one.

        With no inn to go to, a player does not keep a battle that has left the party weak.
        """
        area, self.expects_a_boss = len(self._tables) - 1, False
        for _ in range(most):
            if area < 0 or is_enough() or self.is_racing or self.has_ended:
                return
            if self.health < max(self.style.heals_below, _TOO_WEAK_TO_GRIND):
                has_rested = self._rest()
                if not has_rested and self.health < _TOO_WEAK_TO_GRIND:
                    return
            saved = self.state
            area -= not self._seek_a_battle(area)
            if self.health < _TOO_WEAK_TO_GRIND and not self._can_rest:
                self.seconds += _RELOAD_SECONDS
                self.reload(saved)

    def _seek_a_battle(self, area: int = -1) -> bool:
        """Returns whether the party has lived through it."""
        if not self._tables:
            return True
        table, saved, draft = self._tables[area], self.state, self.draft()
        (met,) = self._dice.choices(table.troops, [each.weight for each in table.troops])
        encounters.meet(draft, saved.party(), met.troop)
        self.state, before = draft.commit(), (self.wants_battles, self.battles_here)
        self.seconds += table.steps * self._step_seconds
        self.wants_battles = True
        try:
            self.settle()
        except DefeatedError:
            self.suffer_defeat(saved)
            return False
        finally:
            self.wants_battles, self.battles_here = before
        return True

    @property
    def _step_seconds(self) -> float:
        return pace(self.project, self.state.party(), self.style.runs) / TICKS_PER_SECOND

    def after_step(self) -> None:
        """Nobody takes the shortest way, and the further steps bring battles too."""
        self._extra_steps += 0 if self.is_racing else self.style.straying
        if self._extra_steps >= 1:
            self._extra_steps -= 1
            self.seconds += self._step_seconds
            if self.project.maps[self.state.party().map_id].encounters:
                self._note_the_area()
                encounters.risk_encounter(draft := self.draft(), self.state.party())
                self.state = draft.commit()

    def _note_the_area(self) -> None:
        draft, party = self.draft(), self.state.party()
        table = encounters.table_at(draft, party)
        if table and table not in self._tables and encounters.troops_at(draft, party):
            self._tables.append(table)
            self._practice_due = self.style.practice

    def tactics_on_the_way(self) -> Tactics:
        """For a random battle that has just opened."""
        self.tally["random_battles"] += 1
        self.battles_here += 1
        self._note_the_area()
        flees = not self.wants_battles and self._dice.randrange(100) < self.style.flees_anyway
        return Thrifty(flees_below=2 if flees else self.style.flees_below)
