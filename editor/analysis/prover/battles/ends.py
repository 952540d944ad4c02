"""The ways in which battles are taken to end, each worked out once for each party."""

from collections.abc import Callable, Hashable, Iterator

from editor.analysis.battles.parties import with_outfit
from editor.analysis.battles.running import with_battle
from editor.analysis.prover.battles.judging import Judge, JudgingMemory, TakenEnd, Wardrobe
from editor.analysis.prover.battles.stakes import Stakes
from engine.commands.scenes import Fight
from engine.model.enemies import EncounterTable
from engine.model.maps import Map
from engine.model.project import Project
from engine.state.fighters import enemies_of
from engine.state.game import GameState


class BattleEnds:
    def __init__(self, project: Project, stakes: Stakes, spend: Callable[[], None]) -> None:
        self._project, self._stakes = project, stakes
        self._memory = JudgingMemory(project, stakes, spend)
        self.unbounded = self._memory.unbounded
        self._known: dict[Hashable, list[TakenEnd]] = {}

    def random_troops(self, game_map: Map, tables: list[EncounterTable]) -> list[str]:
        """Those worth meeting there. Roughly, the weakest stands for all that only pay and hurt."""
        stakes, found = self._stakes, set[str]()
        worth_meeting = stakes.troops_worth_meeting(game_map)
        for table in tables:
            troops = {each.troop for each in table.troops if each.weight} & worth_meeting
            plain = sorted(filter(stakes.only_pays_and_hurts, troops)) if stakes.is_rough else []
            found |= troops.difference(plain)
            if plain:
                found.add(weakest := min(plain, key=self._strength))
                self._memory.stand_ins.update([weakest] * (len(plain) > 1))
        return sorted(found)

    def _strength(self, troop: str) -> int:
        enemies = enemies_of(self._project, self._project.troops[troop])
        return sum(
            each.maximum_hp * (1 + each.statistics.attack + each.statistics.defence) for each in enemies
        )

    def of(self, state: GameState, fight: Fight, wardrobe: Wardrobe) -> Iterator[TakenEnd]:
        """For a game whose battle has not yet begun. Those after which the game is over are left out."""
        battle, timer = state.seats[0].battle, state.timer
        assert battle
        ingredients = self._stakes.prospects.ingredients_of(battle.troop)
        may_time_out = bool(timer and timer.is_running and timer.in_battle == "ends_the_battle")
        if ingredients.changes_the_game or ingredients.reads_the_game:
            yield from Judge(self._memory, state, fight, wardrobe, may_time_out).ends()
            return
        party, before = state.party(), wardrobe.state and wardrobe.state.party()
        worn = tuple(each.equipment for each in party.members), before and before.items, wardrobe[1:]
        case = (
            self._stakes.line_up(battle),
            fight.can_lose,
            may_time_out,
            battle.items,
            worn,
            self._memory.is_at_random(state),
        )
        if case not in self._known:
            self._known[case] = list(Judge(self._memory, state, fight, wardrobe, may_time_out).ends())
        for each in self._known[case]:
            dressed = with_outfit(self._project, state, each.fought.outfit)
            yield each._replace(end=each.end._replace(state=with_battle(dressed, each.end.battle, state)))
