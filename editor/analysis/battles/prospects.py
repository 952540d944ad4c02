"""What parties a game can have at all, from the weakest to the strongest."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from editor.analysis.battles.damage_race import cannot_be_won
from editor.analysis.battles.exhaustive import possible_ends
from editor.analysis.battles.ingredients import BattleIngredients, Ingredients, RecordKey, is_usable_in_battle
from editor.analysis.battles.outfits import is_more_than_figures
from editor.analysis.battles.parties import (
    at_their_highest,
    fallen,
    outdoing_every_outfit,
    with_party,
    without_equipment,
    worn_out,
)
from editor.analysis.battles.plays import PlayFinder, PlayStyle
from editor.analysis.scripts import E
from engine.commands import effects
from engine.commands.base import EventCommand
from engine.commands.context import CommandError, ScriptContext
from engine.commands.graph import graph_of
from engine.commands.growth import ChangeClass, ChangeLevel, ChangeStatistic
from engine.commands.members import ChangeAbilities, ChangeEquipment, ChangeExperience, ChangeStatus
from engine.commands.scenes import Fight
from engine.model.characters import Character
from engine.model.enemies import Outcome
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap
from engine.model.items import SLOTS, Ability, Item, Role, StatusEffect
from engine.model.limits import MAX_OF_AN_ITEM
from engine.model.project import Project
from engine.model.traits import Trait
from engine.rules.entities.population import parties_alone
from engine.rules.events.addresses import every_holder
from engine.state.belongings import set_members
from engine.state.game import GameState
from engine.state.members import fighting_members, joined, regrown
from engine.state.threads import NOWHERE
from engine.state.transaction import Transaction

_OF_GROWTH = (ChangeExperience, ChangeLevel, ChangeStatistic, ChangeClass, ChangeAbilities, ChangeEquipment)
_EFFORT, _MOST_TURNS, _MOST_OUTFITS = 300, 2500, 24


def _weakens(command: EventCommand) -> bool:
    match command:
        case ChangeClass() | ChangeAbilities(change="forgets") | ChangeLevel(change="to"):
            return True
        case ChangeExperience() | ChangeLevel() | ChangeStatistic():
            return isinstance(command.amount, str) or command.amount < 0
    return False


def _is_a_burden(status: StatusEffect) -> bool:
    return not status.traits and status.hp_each_turn <= 0 and max(vars(status.change).values()) <= 0


class Prospects:
    """It goes by all scripts, whether a player can get to them or not."""

    def __init__(self, project: Project, ingredients: Ingredients) -> None:
        self._project, self._ingredients = project, ingredients
        scripts = (page.script for holder in every_holder(project) for page in holder.pages)
        self._nodes = [node for script in scripts for node in graph_of(script).nodes]
        self._sure: dict[object, bool] = {}

    def _effects(self, kind: type[E]) -> list[E]:
        return [effect for node in self._nodes for effect in node.effects if isinstance(effect, kind)]

    def _commands(self, *kinds: type[EventCommand]) -> list[EventCommand]:
        return [node.command for node in self._nodes if isinstance(node.command, kinds)]

    @cached_property
    def troops(self) -> list[str]:
        """Those that can be met."""
        project, keys = self._project, {each.troop for each in self._effects(effects.Fights)}
        zones = (zone for game_map in project.maps.values() for zone in game_map.encounters)
        tables = filter(None, (project.encounters.get(zone.table) for zone in zones))
        keys |= {each.troop for table in tables for each in table.troops if each.weight}
        return sorted(keys & project.troops.keys())

    @cached_property
    def members(self) -> list[str]:
        """All who can be in the party."""
        keys = (*self._project.settings.party.members, *(each.who for each in self._line_up_changes))
        return [key for key in dict.fromkeys(keys) if key in self._project.characters]

    @cached_property
    def _line_up_changes(self) -> list[effects.ChangesLineUp]:
        return self._effects(effects.ChangesLineUp)

    @cached_property
    def leavers(self) -> set[str]:
        """Those who can leave it."""
        return {each.who for each in self._line_up_changes if each.leaves}

    @property
    def line_up_changes(self) -> bool:
        return bool(self._line_up_changes)

    @cached_property
    def items(self) -> list[Item]:
        """All that the party can come by."""
        project = self._project
        keys = {each.item for each in project.settings.party.items}
        keys.update(*(project.characters[key].equipment for key in self.members))
        keys.update(each.item for each in self._effects(effects.ChangesItem) if each.amount >= 0)
        keys.update(*(each.goods for each in self._effects(effects.Trades)))
        enemies = (enemy for key in self.troops for enemy in self._ingredients.made_of(key).enemies)
        keys.update(drop.item for enemy in enemies for drop in enemy.drops if drop.chance)
        return [project.items[key] for key in sorted(keys & project.items.keys())]

    @cached_property
    def statuses(self) -> list[StatusEffect]:
        """Those that a member may bring into a battle."""
        project = self._project
        if not any(each.outlasts_battle for each in project.statuses.values()) and not self._commands(
            ChangeStatus
        ):
            return []
        inflicted = {
            c.status
            for c in self._commands(ChangeStatus)
            if isinstance(c, ChangeStatus) and c.change != "cure"
        }
        for key in self.troops:
            inflicted.update(
                each.id for each in self._ingredients.made_of(key).statuses if each.outlasts_battle
            )
        return [project.statuses[key] for key in sorted(inflicted & project.statuses.keys())]

    @cached_property
    def traits(self) -> list[Trait]:
        """All that a member may have."""
        project = self._project
        bearers = (*map(project.characters.__getitem__, self.members), *project.classes.values())
        return [trait for each in (*bearers, *self.items, *self.statuses) for trait in each.traits]  # type: ignore[attr-defined]

    @cached_property
    def scripts_weaken(self) -> bool:
        """Whether a member can lose levels, abilities or figures."""
        return any(map(_weakens, self._commands(*_OF_GROWTH)))

    def goes_by_growth(self, fight: Fight) -> bool:
        """Whether a party may do worse in it than both a new one and one at the last level."""
        if self.scripts_weaken:
            return True
        strength_may_harm = fight.can_lose or self.ingredients_of(fight.troop).punishes_strength
        return strength_may_harm and bool(self._commands(ChangeStatistic))

    @cached_property
    def scripts_dress(self) -> bool:
        return bool(self._commands(ChangeEquipment))

    @cached_property
    def effects_teach(self) -> bool:
        """Whether an ability or an item can make a member grow or learn."""
        things = (*self._project.abilities.values(), *self.items)
        return any(each.does in ("grow", "teach") for thing in things for each in thing.effect.also)  # type: ignore[attr-defined]

    @cached_property
    def menu_can_be_forbidden(self) -> bool:
        return any(each.what == "menu" and each.off for each in self._effects(effects.Restricts))

    @cached_property
    def gear_can_burden(self) -> bool:
        """Whether a member may be caught in something that is worse than nothing."""
        gear = [item for item in self.items if item.role in SLOTS]
        harmful = [item for item in gear if min(vars(item.bonus).values()) < 0]
        locks = any(trait.sort == "locks_equipment" for item in gear for trait in item.traits)
        return locks or bool(harmful and self.menu_can_be_forbidden)

    @cached_property
    def gear_pays(self) -> bool:
        """Whether something that is worn changes the gold or the items that battles bring."""
        return any(trait.sort in ("gold", "drops") for item in self.items for trait in item.traits)

    @cached_property
    def gear_at_risk(self) -> set[str]:
        """What a member may have to do without."""
        taken = {each.item for each in self._effects(effects.ChangesItem) if each.amount < 0 or each.varies}
        sells = any(each.buys for each in self._effects(effects.Trades))
        is_off = (
            self.menu_can_be_forbidden or self.scripts_dress or any(e.leaves for e in self._line_up_changes)
        )
        return {i.id for i in self.items if is_off or i.id in taken or (sells and i.sells_for is not None)}

    @cached_property
    def can_gain_levels(self) -> bool:
        enemies = (enemy for key in self.troops for enemy in self._ingredients.made_of(key).enemies)
        return any(each.experience for each in enemies) or bool(self._commands(ChangeExperience, ChangeLevel))

    @cached_property
    def _usable_on_the_map(self) -> list[Ability | Item]:
        project = self._project
        known = (key for kind, key in self._ingredients.reached_from(self._brought) if kind is Kind.ABILITY)
        things: list[Ability | Item] = [project.abilities[key] for key in known if key in project.abilities]
        things += (item for item in self.items if item.role is Role.CONSUMABLE)
        return [each for each in things if each.effect.works(in_battle=False)]

    @cached_property
    def _mp_can_be_wasted(self) -> bool:
        """From the menu, by a party in full health."""
        spells = (each for each in self._usable_on_the_map if isinstance(each, Ability) and each.cost)
        return any(each.effect.event or each.effect.also or each.effect.does == "heal_mp" for each in spells)

    @cached_property
    def _can_harm_itself(self) -> bool:
        """From the menu."""
        for effect in (each.effect for each in self._usable_on_the_map):
            inflicted = {effect.inflicts, *(each.status for each in effect.also if each.does == "inflict")}
            statuses = filter(None, (self._project.statuses.get(key or "") for key in inflicted))
            hurts = {effect.does, *(each.does for each in effect.also)} & {"damage", "damage_mp"}
            if hurts or any(each.fells or each.restricts or each.hp_each_turn < 0 for each in statuses):
                return True
        return False

    def changes_health(self, command: EventCommand) -> bool:
        """Of a command that alters members."""
        return not isinstance(command, _OF_GROWTH)

    @cached_property
    def _brought(self) -> list[RecordKey]:
        keys = [(Kind.CHARACTER, key) for key in self.members]
        keys += (
            (Kind.ITEM, item.id) for item in self.items if item.role in SLOTS or is_usable_in_battle(item)
        )
        keys += ((Kind.STATUS, each.id) for each in self.statuses)
        keys += (
            (Kind.ABILITY, each.ability) for each in self._effects(effects.AltersMembers) if each.ability
        )
        keys += (
            (Kind.CLASS, each.becomes)
            for each in self._commands(ChangeClass)
            if isinstance(each, ChangeClass)
        )
        return keys

    @cached_property
    def abilities(self) -> set[str]:
        """All that a member may come to know."""
        keys = [*self._brought, *((Kind.ITEM, item.id) for item in self.items)]
        return {key for kind, key in self._ingredients.brought_in(keys) if kind is Kind.ABILITY}

    def ingredients_of(self, troop: str) -> BattleIngredients:
        """Whatever the party."""
        return self._ingredients.made_of(troop, self._brought, members=len(self.members))

    def weakest(
        self, state: GameState, worn: Sequence[str], kept: Callable[[str], bool]
    ) -> Iterator[GameState]:
        """The battle in that game, for each of the worst parties in which those members are worn out.

        They have only the items that are `kept`, and no gear that they could have lost.
        """
        project, party = self._project, state.party()
        bag = FrozenMap({key: count for key, count in party.items.items() if kept(key)})
        members = [without_equipment(project, each, self.gear_at_risk) for each in party.members]
        fighting = [each.id for each in fighting_members(project, party)]
        if self._mp_can_be_wasted:
            members = [each.swap(current_mp=0) for each in members]
        if self._can_harm_itself:
            worn = fighting
        if not set(fighting) <= set(worn):
            yield with_party(
                project, state, (fallen(project, m) if m.id in worn else m for m in members), bag
            )
            return
        for survivor in fighting:
            for statuses in dict.fromkeys(((), tuple(self.statuses))):
                left = (
                    worn_out(project, m, statuses) if m.id == survivor else fallen(project, m)
                    for m in members
                )
                yield with_party(project, state, left, bag)

    def strongest(self, state: GameState) -> GameState:
        """The battle in that game, with its members as far as levels can take them."""
        project, party = self._project, state.party()
        members = (
            at_their_highest(project, each) if self.can_gain_levels else each for each in party.members
        )
        return with_party(project, state, members, party.items)

    def is_sure(self, fight: Fight) -> bool:
        """Whether any party can end it in each way after which the game goes on, and nothing more happens."""
        case = fight.troop, fight.can_flee, fight.can_lose, fight.opening
        if case not in self._sure:
            self._sure[case] = self._is_plain(fight) and all(
                self._is_sure_for(fight, key) for key in self.members
            )
        return self._sure[case]

    def _is_plain(self, fight: Fight) -> bool:
        ingredients = self.ingredients_of(fight.troop)
        goes_by_more = (
            ingredients.has_scripts or ingredients.reads_the_game or "escape" in ingredients.consequences
        )
        return not (goes_by_more or self.goes_by_growth(fight) or self.gear_can_burden or self.gear_pays)

    def _alone_in(self, fight: Fight, member: str) -> GameState | None:
        """None if the battle cannot begin."""
        game = Transaction(self._project, parties_alone(self._project))
        set_members(game, 0, [joined(self._project, self._project.characters[member])])
        try:
            game.seats.change(0, battle=fight.line_up(ScriptContext(game, 0, NOWHERE)))
        except CommandError:
            return None
        return game.commit()

    def any_party_survives(self, fight: Fight) -> bool:
        """Whether with luck even one who is left with 1 HP can flee or win, and so without a scratch."""
        for member in self.members:
            state = self._alone_in(fight, member)
            for each in self.weakest(state, [member], lambda _: False) if state else ():
                if not (self._can_end(each, "fled") or self._can_end(each, "won")):
                    return False
        return True

    def _is_sure_for(self, fight: Fight, member: str) -> bool:
        if (state := self._alone_in(fight, member)) is None:
            return True
        weakest = list(self.weakest(state, [member], lambda _: False))
        both = [*weakest, self.strongest(state)]
        worst = both if self.ingredients_of(fight.troop).punishes_strength else weakest
        wanted: list[tuple[Outcome, list[GameState]]] = [("won", worst)]
        if fight.can_flee:
            wanted.append(("fled", worst))
        if fight.can_lose:
            wanted.append(("lost", both))
        return all(self._can_end(each, outcome) for outcome, states in wanted for each in states)

    def _can_end(self, state: GameState, outcome: Outcome) -> bool:
        finder = PlayFinder(self._ingredients.of_game(state), state)
        return any(end.outcome == outcome for end in finder.sampled(PlayStyle(outcome), _EFFORT))

    def beyond_any_party(self, state: GameState, spend: Callable[[], None]) -> set[Outcome]:
        """Those outcomes of the battle in that game that are shown to be impossible even for the best."""
        battle, project = state.seats[0].battle, self._project
        assert battle
        if not self._has_a_best_party(self.ingredients_of(battle.troop)):
            return set()
        bag = {item.id: 2 * len(self.members) for item in self.items if item.role in SLOTS}
        bag |= {item.id: MAX_OF_AN_ITEM for item in self.items if is_usable_in_battle(item)}
        best = with_party(project, state, map(self._at_their_best, self.members), FrozenMap(bag))
        parties = outdoing_every_outfit(project, best, _MOST_OUTFITS)
        impossible: set[Outcome] = {"won", "fled"} if parties else set()
        if not self.ingredients_of(battle.troop).allows("fled", battle.can_flee):
            impossible -= {"fled"}
        for each in reversed(parties or ()):
            ingredients = self._ingredients.of_game(each)
            undecided = impossible - {"won"} if cannot_be_won(ingredients, each) else set(impossible)
            if undecided:
                ends, is_complete = possible_ends(
                    ingredients, each, _MOST_TURNS, spend=spend, wanted=undecided
                )
                impossible -= (
                    undecided.intersection(end.outcome for end in ends) if is_complete else undecided
                )
        return impossible

    def _has_a_best_party(self, ingredients: BattleIngredients) -> bool:
        project = self._project
        most = project.settings.battle_rules.most_fighters
        keeps = any(each.role == "resource" for each in project.statistics.values())
        grows_otherwise = self.effects_teach or self._commands(ChangeStatistic, ChangeClass)
        is_bound = self.scripts_dress and any(map(is_more_than_figures, self.items))
        return (
            len(self.members) <= (most or len(self.members))
            and not (keeps or grows_otherwise or is_bound or self.gear_can_burden)
            and all(map(_is_a_burden, self.statuses))
            and ingredients.more_supplies_never_harm
            and ingredients.higher_figures_never_harm
        )

    def _at_their_best(self, key: str) -> Character:
        project = self._project
        taught = tuple(dict.fromkeys(e.ability for e in self._effects(effects.AltersMembers) if e.ability))
        member = regrown(project, joined(project, project.characters[key]).swap(taught=taught))
        return at_their_highest(project, member) if self.can_gain_levels else member
