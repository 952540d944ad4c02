"""How well and how badly off a battle can leave the party, as far as that is plain without fighting it."""

from collections.abc import Iterable

from editor.analysis.battles.ingredients import BattleIngredients
from editor.analysis.battles.positions import Advantage, is_as_good
from editor.analysis.battles.running import BattleEnd
from editor.analysis.prover.battles.stakes import Stakes, Story
from engine.model.characters import Ailment
from engine.model.frozen import FrozenMap
from engine.model.project import Project
from engine.state.battle import PARTY, Battle, Fighter
from engine.state.copying import changed
from engine.state.members import stands

_MOST_KEPT = 4  # at either end of a range


def outermost(advantages: Iterable[Advantage], way: int, most: int | None = _MOST_KEPT) -> list[Advantage]:
    """Those that no other is as good as, or with `way` -1 as bad as. The furthest out come first."""
    kept: list[Advantage] = []
    for each in sorted(set(advantages), key=lambda each: (-way * sum(each), each)):
        if not any(is_as_good(*(other, each)[::way]) for other in kept):
            kept.append(each)
    return kept[:most]


def _with_statuses(project: Project, fighter: Fighter, keys: Iterable[str]) -> Fighter:
    ailments = (Ailment(status=key, turns=project.statuses[key].turns) for key in keys)
    return changed(fighter, ailments=tuple(each for each in ailments if stands(project, 1, [each])))


class HealthRange:
    def __init__(self, stakes: Stakes, ingredients: BattleIngredients, battle: Battle) -> None:
        self._stakes, self._ingredients, self._battle = stakes, ingredients, battle
        self._project = ingredients.project

    def _with_members(self, members: Iterable[Fighter], items: FrozenMap[str, int]) -> Advantage:
        return self._stakes.advantage(changed(self._battle, fighters=tuple(members), items=items))

    @property
    def _members(self) -> list[Fighter]:
        return [each for each in self._battle.fighters if each.side == PARTY]

    def _all_fall(self, story: Story) -> bool:
        return story.outcome == "lost" and not self._ingredients.has_scripts

    def untouched(self, story: Story) -> Advantage:
        """With no more lost than that story takes."""
        is_lost = story.outcome == "lost"
        members = (changed(each, hp=0, ailments=()) if is_lost else each for each in self._members)
        return self._with_members(members, self._battle.items)

    def best(self, story: Story, template: BattleEnd) -> Advantage:
        members = self._members
        if self._stakes.is_rough or self._stakes.ingredients.of_battle(self._battle).restores:
            members = [changed(each, hp=each.max_hp, mp=each.max_mp, ailments=()) for each in members]
        if self._all_fall(story):
            members = [changed(each, hp=0, ailments=()) for each in members]
        return self._with_members(members, template.battle.items)

    def worst(self, story: Story) -> list[Advantage]:
        """One for each member who may be the last to stand."""
        ingredients = self._ingredients
        does = {each.does for each in ingredients.effects} | ingredients.consequences
        drains = (
            "damage_mp" in does or "mp_regeneration" in ingredients.trait_sorts or ingredients.has_scripts
        )
        spent = [
            changed(
                each,
                hp=0,
                ailments=(),
                mp=0 if each.abilities or drains or self._stakes.is_rough else each.mp,
            )
            for each in self._members
        ]
        lows = [self._with_members(spent, FrozenMap())] if story.outcome == "lost" else []
        lasting = [each.id for each in ingredients.statuses if each.outlasts_battle and not each.fells]
        for number, member in enumerate(() if self._all_fall(story) else self._members):
            if member.hp or ingredients.raises or ingredients.has_scripts:
                last = _with_statuses(self._project, changed(spent[number], hp=1), lasting)
                lows.append(self._with_members((*spent[:number], last, *spent[number + 1 :]), FrozenMap()))
        return list(dict.fromkeys(lows))

    def at_most(self, advantages: list[Advantage]) -> list[Advantage]:
        """A few, of which one is as good as any of these."""
        kept = outermost(advantages, 1, None)
        return kept if len(kept) <= _MOST_KEPT else [tuple(map(max, *kept))]

    def at_least(self, advantages: list[Advantage]) -> list[Advantage]:
        """The same for the worst. None is made up, since it might have nobody standing."""
        return outermost(advantages, -1, None)

    def put_in(self, battle: Battle, advantage: Advantage, story: Story) -> Battle:
        """With the party that well off. Where its health is not followed, it is worn out."""
        stakes, fighters = self._stakes, list(battle.fighters)
        size = 2 + len(stakes.lasting)
        starts = {each.record: number * size for number, each in enumerate(self._members)}
        for number in battle.side(PARTY):
            fighter, start = fighters[number], starts.get(fighters[number].record)
            if "hp" not in stakes.follows:
                hp, mp, statuses = int(not self._all_fall(story)), 0, []
            elif start is None:  # they have joined meanwhile
                continue
            else:
                hp, mp, *healths = advantage[start : start + size]
                hp, mp = max(0, fighter.max_hp + hp), max(0, fighter.max_mp + mp)
                statuses = [key for key, health in zip(stakes.lasting, healths, strict=True) if health and hp]
            fighter = changed(fighter, hp=hp, mp=mp, escaped_with=0)
            fighters[number] = _with_statuses(self._project, fighter, statuses)
        counts = zip(stakes.supplies, advantage[len(advantage) - len(stakes.supplies) :], strict=True)
        items = FrozenMap({key: count for key, count in (battle.items | dict(counts)).items() if count})
        return changed(battle, fighters=tuple(fighters), items=items)
