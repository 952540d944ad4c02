"""Commands for the scripts of a battle. Outside one they do nothing, so an event can serve the map too."""

from abc import abstractmethod
from typing import Annotated, Literal

from pydantic import Field

from engine.commands.base import EventCommand
from engine.commands.battle_fields import (
    NUMBER_HELP,
    ChangesBattle,
    EnemyNumber,
    Fighters,
    battle_of,
    enemy_words,
    foes_numbered,
)
from engine.commands.context import CommandError, ScriptContext
from engine.commands.effects import Effects
from engine.commands.fields import amount_words
from engine.model.enemies import Outcome
from engine.model.fields import EnemyRef, GivenStatus, Kind, NoneMeans, Ref, StartsAs, only_if
from engine.model.formulas.fields import NumberOrFormula
from engine.model.project import Project
from engine.model.statistics import ResourceRef
from engine.model.tagged import register
from engine.model.troops import Squad, Troop
from engine.state.battle import Battle, Beat, ScriptedAction
from engine.state.copying import changed
from engine.state.fighters import rescaled, troop_as_fighters, with_figures_of
from engine.state.line_ups import foes_by_place, with_fighter, with_new_foe

_BY_AN_AMOUNT = ("hp", "mp", "resource")
_Which = Annotated[EnemyNumber | None, StartsAs(1), NoneMeans("All")]


class BattleCommand(EventCommand):
    """Gives the next battle for the one under way."""

    group = "Battle"

    def declared_effects(self) -> Effects:
        return ()

    def run(self, context: ScriptContext) -> None:
        for kind, key in self.needs():
            context.require(kind, key)
        if battle := battle_of(context):
            after = changed(self.applied(context, battle), beat_at=context.transaction.tick)
            context.transaction.seats.change(context.seat, battle=after)

    def needs(self) -> list[tuple[Kind, str]]:
        """The records without which it fails."""
        return []

    @abstractmethod
    def applied(self, context: ScriptContext, battle: Battle) -> Battle:
        """Any beats are shown, and any actions carried out, before the next command."""


def _members_named(*all_fighters: Fighters | None) -> list[tuple[Kind, str]]:
    return [(Kind.CHARACTER, f.member) for f in all_fighters if f and f.who == "member" and f.member]


def _arriving(battle: Battle, who: int) -> Battle:
    """It is to get the resources that a battle starts with."""
    if not battle.fighters[who].resources:
        return battle
    return changed(battle, pending=(*battle.pending, ScriptedAction("arrive", who)))


@register
class BringIn(BattleCommand):
    """Has a hidden enemy of the troop join the battle. One that has run away or fallen can come again."""

    kind, title = "bring_in", "Bring in an enemy"
    icon = "mdi6.account-arrow-left-outline"
    also = "enemy appear hidden help summon reinforcements"

    number: _Which = Field(default=None, description=NUMBER_HELP)
    again: bool = Field(default=False, title="The fallen too", description="They come back unharmed.")

    def summary(self, project: Project) -> str:
        return f"Bring in {enemy_words(self.number, 'the hidden enemies')}{', even if fallen' * self.again}"

    def declared_effects(self) -> Effects:
        return (ChangesBattle(),)

    def applied(self, context: ScriptContext, battle: Battle) -> Battle:
        context.require(Kind.TROOP, battle.troop)
        troop, came = context.project.troops[battle.troop], list[int]()
        if self.number is not None and self.number > len(troop.line_up):
            raise CommandError(f"the troop “{troop.name}” has no enemy {self.number}")
        for place, foe in foes_by_place(context.project, context.voice, troop).items():
            if not (self.number == place + 1 or (self.number is None and troop.hides(place))):
                continue
            present = foes_numbered(battle, place + 1)
            if not present:
                battle = with_new_foe(battle, place, foe)
            elif battle.fighters[present[0]].escaped_with or (
                self.again and not battle.fighters[present[0]].hp
            ):
                battle = with_fighter(battle, present[0], foe)
            else:
                continue
            came += foes_numbered(battle, place + 1)
            battle = _arriving(battle, foes_numbered(battle, place + 1)[0])
        if not came:
            return battle
        text = context.voice.term(
            "appears" if len(came) == 1 else "appear", name=battle.fighters[came[0]].name
        )
        return changed(battle, beats=(Beat(text, battle.fighters, arrivals=tuple(came)),))


@register
class Transform(BattleCommand):
    """Turns an enemy into another, with that one's picture, figures, moves and rewards."""

    kind, title = "transform", "Transform an enemy"
    icon = "mdi6.autorenew"
    also = "enemy change form phase boss"

    number: _Which = Field(default=1, description=NUMBER_HELP)
    into: EnemyRef = Field(default="", description="What it becomes.")
    health: Literal["same_share", "same_points", "full"] = Field(
        default="same_share",
        description="Its HP and MP afterwards. Full also cures it, and raises it if it has fallen.",
    )

    def summary(self, project: Project) -> str:
        into = project.name_of(Kind.ENEMY, self.into)
        return (
            f"Transform {enemy_words(self.number)} into {into}{', in full health' * (self.health == 'full')}"
        )

    def declared_effects(self) -> Effects:
        return (ChangesBattle(self.into),)

    def needs(self) -> list[tuple[Kind, str]]:
        return [(Kind.ENEMY, self.into)]

    def applied(self, context: ScriptContext, battle: Battle) -> Battle:
        present = Fighters(number=self.number).among(battle)
        numbers = [n for n in present if battle.fighters[n].hp or self.health == "full"]
        if not numbers:
            return battle
        forms = Troop(id=battle.troop, name="", enemies=(Squad(enemy=self.into, count=len(numbers)),))
        for who, new in zip(numbers, troop_as_fighters(context.project, context.voice, forms), strict=True):
            old = battle.fighters[who]
            if self.health != "full":
                new = with_figures_of(context.project, changed(old, record=new.record), new)
                hp, mp = (
                    self._kept(old.hp, old.max_hp, new.max_hp),
                    self._kept(old.mp, old.max_mp, new.max_mp),
                )
                new = changed(new, hp=hp, mp=mp)
            battle = with_fighter(battle, who, new)
            if self.health == "full":
                battle = _arriving(battle, who)
            if any(planner == who for planner, _ in battle.plans):  # its order was its old form's
                battle = changed(battle, pending=(*battle.pending, ScriptedAction("choose_anew", who)))
        return changed(battle, beats=(Beat("", battle.fighters, term="transforms", arrivals=tuple(numbers)),))

    def _kept(self, points: int, old_most: int, new_most: int) -> int:
        if self.health == "same_points":
            return min(points, new_most)
        return -(-points * new_most // old_most) if old_most else new_most


@register
class ChangeFighter(BattleCommand):
    """Heals or hurts fighters of either side, or changes their MP, resources or status effects."""

    kind, title = "change_fighter", "Change a fighter"
    icon = "mdi6.heart-flash"
    also = "change enemy hp mp state recover all heal hurt damage"

    fighter: Fighters = Field(default=Fighters(), description="Who is changed.")
    change: Literal["hp", "mp", "resource", "inflict", "cure", "full_heal"] = Field(
        default="hp", description="A full heal raises one who has fallen."
    )
    resource: Annotated[ResourceRef, only_if("change", "resource")] = Field(
        default="", description="Such as TP."
    )
    amount: Annotated[NumberOrFormula, only_if("change", *_BY_AN_AMOUNT)] = Field(
        default=10, description="Above 0 gives; below 0 takes."
    )
    can_kill: Annotated[bool, only_if("change", "hp")] = Field(
        default=False, description="Otherwise 1 HP is left."
    )
    status: Annotated[GivenStatus, only_if("change", "inflict", "cure")] = Field(
        default="", description="The status effect."
    )

    def summary(self, project: Project) -> str:
        who = self.fighter.words(project)
        if self.change in _BY_AN_AMOUNT:
            amount = (
                amount_words(project, self.amount, None)
                if isinstance(self.amount, str)
                else f"{self.amount:+}"
            )
            is_own = self.change == "resource"
            what = project.name_of(Kind.STATISTIC, self.resource) if is_own else self.change.upper()
            return f"Change the {what} of {who} by {amount}"
        if self.change == "full_heal":
            return f"Heal {who} fully"
        status = project.name_of(Kind.STATUS, self.status)
        return f"Inflict {status} on {who}" if self.change == "inflict" else f"Cure {who} of {status}"

    def needs(self) -> list[tuple[Kind, str]]:
        if self.change == "resource":
            return [*_members_named(self.fighter), (Kind.STATISTIC, self.resource)]
        return _members_named(self.fighter) + [(Kind.STATUS, self.status)] * (
            self.change in ("inflict", "cure")
        )

    def applied(self, context: ScriptContext, battle: Battle) -> Battle:
        amount, pending = (
            context.number(self.amount) if self.change in _BY_AN_AMOUNT else 0,
            list[ScriptedAction](),
        )
        for who in self.fighter.among(battle):
            fighter = battle.fighters[who]
            if self.change == "full_heal":
                fighter = rescaled(context.project, changed(fighter, ailments=()))
                battle = with_fighter(battle, who, changed(fighter, mp=fighter.max_mp))
                pending.append(ScriptedAction("change_hp", who, amount=fighter.max_hp))
            elif not fighter.hp and self.change != "cure":
                continue
            elif self.change == "mp":
                mp = max(0, min(fighter.max_mp, fighter.mp + amount))
                battle = with_fighter(battle, who, changed(fighter, mp=mp))
                pending.append(
                    ScriptedAction("change_hp", who)
                )  # it changes nothing more, but the party then follows
            elif self.change == "resource":
                pending.append(ScriptedAction("change_resource", who, self.resource, amount))
            elif self.change == "hp":
                pending.append(
                    ScriptedAction(
                        "change_hp", who, amount=amount if self.can_kill else max(amount, 1 - fighter.hp)
                    )
                )
            else:
                pending.append(ScriptedAction(self.change, who, self.status))
        return changed(battle, pending=tuple(pending))


@register
class ForceAction(BattleCommand):
    """Has fighters attack or use any ability at once. It costs them no MP and no turn."""

    kind, title = "force_action", "Command a fighter"
    icon = "mdi6.sword"
    also = "force action attack use skill ability"

    fighter: Fighters = Field(default=Fighters(number=1), description="Who acts, if they stand.")
    ability: Annotated[str, Ref(Kind.ABILITY, none_means="Attack")] | None = Field(
        default=None, description="They need not know it."
    )
    target: Annotated[Fighters | None, StartsAs(Fighters(who="member")), NoneMeans("Anyone")] = Field(
        default=None, title="Aimed at", description="Among several, chance decides."
    )

    def summary(self, project: Project) -> str:
        action = f"use {project.name_of(Kind.ABILITY, self.ability)}" if self.ability else "attack"
        target = f"{' on' if self.ability else ''} {self.target.words(project, 'any')}" if self.target else ""
        return f"Have {self.fighter.words(project)} {action}{target}"

    def needs(self) -> list[tuple[Kind, str]]:
        return _members_named(self.fighter, self.target) + (
            [(Kind.ABILITY, self.ability)] if self.ability else []
        )

    def applied(self, context: ScriptContext, battle: Battle) -> Battle:
        targets = self.target.among(battle) if self.target else []
        target = targets[0] if len(targets) == 1 else None
        pending = tuple(
            ScriptedAction("act", who, self.ability, target=target) for who in self.fighter.among(battle)
        )
        return changed(battle, pending=pending)


@register
class EndBattle(BattleCommand):
    """Ends the battle as soon as this script has ended."""

    kind, title = "end_battle", "End the battle"
    icon = "mdi6.flag-variant-outline"
    also = "abort battle stop escape win lose"

    outcome: Outcome = Field(
        default="fled",
        title="As",
        description="Won gives the rewards of all who appeared. Fled gives none.",
    )

    def summary(self, project: Project) -> str:
        return f"End the battle as {self.outcome}"

    def declared_effects(self) -> Effects:
        return (ChangesBattle(ends=self.outcome),)

    def applied(self, context: ScriptContext, battle: Battle) -> Battle:
        return changed(battle, called_off=self.outcome)
