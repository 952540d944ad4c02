"""Commands that change who is in the party, and how they are."""

from typing import Annotated, Literal

from pydantic import Field

from engine.commands.base import EventCommand, Next
from engine.commands.context import CommandError, ScriptContext
from engine.commands.effects import AltersMembers, ChangesItem, ChangesLineUp, Effects
from engine.commands.endings import GameOver
from engine.commands.fields import Times, amount_words, takes, times_field
from engine.commands.level_ups import announce_field, give_experience
from engine.commands.member_fields import (
    MemberNumber,
    Members,
    members_named,
    numbered_field,
    who_field,
    whom_words,
)
from engine.model.characters import Ailment, Character
from engine.model.fields import (
    AlteredMember,
    Among,
    GivenAbility,
    GivenMember,
    GivenStatus,
    Hint,
    Kind,
    Ref,
    only_if,
    unless,
)
from engine.model.formulas.fields import NumberOrFormula
from engine.model.items import SLOTS, Role, StatusEffect
from engine.model.project import Project
from engine.model.tagged import register
from engine.model.traits import rated, subjects_of
from engine.state.belongings import equip, put_member, set_members
from engine.state.copying import changed
from engine.state.equipment import fitted, slot_for, slots_for, slots_of
from engine.state.fighters import rescaled
from engine.state.line_ups import fighter_of, put_fighter
from engine.state.members import equipped_affinities, healed, joined, member_traits, regrown, with_ailments

_ONLY = {
    "those_standing": ", unless fallen",
    "the_fallen": ", if fallen",
    "those_who_can_fall": ", if they can fall",
}


def _loss(amount: int | str) -> int:
    """A formula may take some."""
    return 1 if isinstance(amount, str) else max(0, -amount)


@register
class ChangeMembers(EventCommand):
    """Has a character join the party or leave it. One who comes back is as they were."""

    kind, title, group = "change_members", "Change members", "Party"
    icon = "mdi6.account-multiple-plus-outline"
    also = "change party member join leave add remove"

    who: GivenMember = Field(default="", description="The character.")
    change: Literal["joins", "leaves", "leads"] = Field(
        default="joins", description="One who leads joins too, and is seen on the map."
    )
    afresh: Annotated[bool, unless("change", "leaves")] = Field(
        default=False, description="They are as the database has them again, whatever they have been through."
    )

    def summary(self, project: Project) -> str:
        return f"{project.name_of(Kind.CHARACTER, self.who)} {self.change} the party"

    def declared_effects(self) -> Effects:
        return (ChangesLineUp(self.who, self.change == "leaves"),)

    def run(self, context: ScriptContext) -> None:
        party, present = context.party, context.members(self.who)
        others = [member for member in party.members if member.id != self.who]
        reserve = {member.id: member for member in party.reserve}
        if self.change == "leaves":
            reserve |= {member.id: member for member in present}
            members = others
        else:
            fresh = joined(context.project, context.project.characters[self.who])
            present = present or [reserve.pop(self.who, fresh)]
            if self.afresh:
                present = [fresh]
                context.transaction.change(party, given_sprites=party.given_sprites.without(self.who))
            kept = {member.id: member for member in (*party.members, *present)}
            members = [*present, *others] if self.change == "leads" else list(kept.values())
        context.transaction.change(context.party, reserve=tuple(reserve.values()))
        set_members(context.transaction, context.seat, members)


@register
class ChangeHp(EventCommand):
    """Heals or hurts the party."""

    kind, title, group = "change_hp", "Change HP", "Party"
    icon = "mdi6.heart-pulse"
    also = "hurt heal damage"

    amount: NumberOrFormula = Field(default=-1, description="Above 0 heals; below 0 hurts.")
    times: Times | None = times_field()
    who: Members | None = who_field()
    numbered: MemberNumber = numbered_field()
    can_kill: bool = Field(
        default=False, description="Otherwise everyone keeps 1 HP. If all fall, the game is over."
    )
    affects: Annotated[
        Literal["everyone", "those_standing", "the_fallen", "those_who_can_fall"], Hint.RARE
    ] = Field(default="everyone", description="One who has fallen gets up if they are healed.")
    from_the_ground: Annotated[bool, Hint.RARE] = Field(
        default=False, description="Each member's trait Ground damage multiplies it, as for lava."
    )

    def summary(self, project: Project) -> str:
        amount, whom = amount_words(project, self.amount, self.times), whom_words(project, self)
        only = _ONLY.get(self.affects, "")
        if isinstance(self.amount, str):
            return f"Change the HP of {whom} by {amount}{only}"
        return f"{'Hurt' if takes(self.amount) else 'Heal'} {whom} by {amount} HP{only}"

    def declared_effects(self) -> Effects:
        return (AltersMembers(_loss(self.amount), self.can_kill),)

    def run(self, context: ScriptContext) -> Next:
        amount = context.scaled(self.amount, self.times)
        for member in members_named(context, self):
            if self.affects != ("the_fallen" if member.current_hp else "those_standing"):
                self._change(context, member, amount)
        party = context.transaction.change(context.party, hp_changed_at=context.transaction.tick)
        if context.transaction.seats[context.seat].battle:
            return None  # the battle is then lost, which the game may outlive
        if context.project.settings.event_rules.defeat_comes_at_a_pause:
            return None
        return (GameOver(),) if party.members and not any(m.current_hp for m in party.members) else None

    def _change(self, context: ScriptContext, member: Character, amount: int) -> None:
        if self.from_the_ground and amount < 0:
            amount = -rated(-amount, member_traits(context.project, member), "ground_damage")
        is_kept_up = subjects_of(member_traits(context.project, member), "cannot_fall")
        if is_kept_up and self.affects == "those_who_can_fall":
            return
        least = 0 if self.can_kill and not is_kept_up else min(1, member.current_hp)
        if fighter := fighter_of(context.transaction, context.seat, member):
            hp = max(least, min(fighter.max_hp, fighter.hp + amount))
            put_fighter(context.transaction, context.seat, changed(fighter, hp=hp))
        else:
            hp = max(least, min(member.maximum_hp, member.current_hp + amount))
            if not hp and context.project.settings.battle_rules.falling_ends_statuses:
                member = with_ailments(context.project, member, ())
            put_member(context.transaction, context.seat, member.swap(current_hp=hp))


@register
class ChangeMp(EventCommand):
    """Restores or drains MP."""

    kind, title, group = "change_mp", "Change MP", "Party"
    icon = "mdi6.water-outline"
    also = "magic mana"

    amount: NumberOrFormula = Field(default=5, description="Above 0 restores; below 0 drains.")
    times: Times | None = times_field()
    who: Members | None = who_field()
    numbered: MemberNumber = numbered_field()

    def summary(self, project: Project) -> str:
        amount = amount_words(project, self.amount, self.times)
        return f"{'Drain' if takes(self.amount) else 'Restore'} {amount} MP of {whom_words(project, self)}"

    def declared_effects(self) -> Effects:
        return (AltersMembers(drains=_loss(self.amount)),)

    def run(self, context: ScriptContext) -> None:
        amount = context.scaled(self.amount, self.times)
        for member in members_named(context, self):
            if fighter := fighter_of(context.transaction, context.seat, member):
                mp = max(0, min(fighter.max_mp, fighter.mp + amount))
                put_fighter(context.transaction, context.seat, changed(fighter, mp=mp))
            else:
                mp = max(0, min(member.maximum_mp, member.current_mp + amount))
                put_member(context.transaction, context.seat, member.swap(current_mp=mp))


@register
class ChangeExperience(EventCommand):
    """Gives experience, which brings levels and abilities, or takes it away."""

    kind, title, group = "change_experience", "Change experience", "Party"
    icon = "mdi6.star-outline"
    also = "exp xp level"

    amount: NumberOrFormula = Field(default=10, description="Above 0 gives; below 0 takes.")
    times: Times | None = times_field()
    who: Members | None = who_field()
    numbered: MemberNumber = numbered_field()
    tells_levels: bool = announce_field()

    def summary(self, project: Project) -> str:
        amount, whom = amount_words(project, self.amount, self.times), whom_words(project, self)
        if takes(self.amount):
            return f"Take {amount} experience from {whom}"
        return f"Give {whom} {amount} experience"

    def declared_effects(self) -> Effects:
        return (AltersMembers(),)

    def run(self, context: ScriptContext) -> None:
        amount = context.scaled(self.amount, self.times)
        gains = ((member, amount) for member in members_named(context, self))
        give_experience(context, gains, self.tells_levels)


@register
class ChangeAbilities(EventCommand):
    """Teaches an ability, or makes it be forgotten."""

    kind, title, group = "change_abilities", "Change abilities", "Party"
    icon = "mdi6.auto-fix"
    also = "learn teach forget skill spell"

    ability: GivenAbility = Field(default="", description="Which ability.")
    change: Literal["learns", "forgets"] = Field(default="learns", description="What happens to it.")
    who: Members | None = who_field()
    numbered: MemberNumber = numbered_field()

    def summary(self, project: Project) -> str:
        whom = whom_words(project, self)
        whom = whom if self.who else whom[0].upper() + whom[1:]
        return f"{whom} {self.change} {project.name_of(Kind.ABILITY, self.ability)}"

    def declared_effects(self) -> Effects:
        return (AltersMembers(ability=self.ability),)

    def run(self, context: ScriptContext) -> None:
        context.require(Kind.ABILITY, self.ability)
        for member in members_named(context, self):
            taught = [key for key in member.taught if key != self.ability]
            forgotten = [key for key in member.forgotten if key != self.ability]
            grows = taught if self.change == "learns" else forgotten
            grows.append(self.ability)
            member = member.swap(taught=tuple(taught), forgotten=tuple(forgotten))
            put_member(context.transaction, context.seat, regrown(context.project, member))


@register
class ChangeStatus(EventCommand):
    """Gives a status effect, or cures it."""

    kind, title, group = "change_status", "Change status", "Party"
    icon = "mdi6.emoticon-sick-outline"
    also = "state poison cure"

    status: GivenStatus = Field(default="", description="Which status effect.")
    change: Literal["inflict", "cure"] = Field(default="inflict", description="What happens to it.")
    who: Members | None = who_field()
    numbered: MemberNumber = numbered_field()
    can_be_resisted: Annotated[bool, only_if("change", "inflict")] = Field(
        default=False, description="It spares those who are immune or have fallen, as in a battle."
    )

    def summary(self, project: Project) -> str:
        status = project.name_of(Kind.STATUS, self.status)
        return f"{self.change.capitalize()} {status} on {whom_words(project, self)}"

    def declared_effects(self) -> Effects:
        return (AltersMembers(),)

    def run(self, context: ScriptContext) -> None:
        context.require(Kind.STATUS, self.status)
        status = context.project.statuses[self.status]
        for member in members_named(context, self):
            if self.change == "inflict" and self.can_be_resisted and self._is_spared(context.project, member):
                continue
            put_member(context.transaction, context.seat, self._changed(context.project, member, status))

    def _changed(self, project: Project, member: Character, status: StatusEffect) -> Character:
        others = tuple(ailment for ailment in member.ailments if ailment.status != status.id)
        if self.change == "cure":
            raised = member.swap(current_hp=max(int(status.fells), member.current_hp))
            return with_ailments(project, raised, others)
        if not status.fells:
            ailments = (*others, Ailment(status=status.id, turns=status.turns))
            if self.can_be_resisted:
                ailments = tuple(each for each in ailments if not _drives_out(project, status, each.status))
            return with_ailments(project, member, ailments)
        is_kept_up = subjects_of(member_traits(project, member), "cannot_fall")
        return member if is_kept_up else with_ailments(project, member.swap(current_hp=0), ())

    def _is_spared(self, project: Project, member: Character) -> bool:
        by_traits = subjects_of(member_traits(project, member), "immune")
        immune_to = {*equipped_affinities(project, member).immune_to, *by_traits}
        borne = (project.statuses.get(each.status) for each in member.ailments if each.status != self.status)
        is_restricted = any(each and each.restricts for each in borne)
        is_kept_off = is_restricted and project.statuses[self.status].ends_when_restricted
        return not member.current_hp or self.status in immune_to or is_kept_off


def _drives_out(project: Project, status: StatusEffect, key: str) -> bool:
    other = project.statuses.get(key)
    is_ended = bool(other and other is not status and status.restricts and other.ends_when_restricted)
    return is_ended or key in subjects_of(status.traits, "immune")


@register
class ChangeEquipment(EventCommand):
    """Has a member wear something, from the bag or out of nowhere. What they wore goes in the bag."""

    kind, title, group = "change_equipment", "Change equipment", "Party"
    icon = "mdi6.sword"
    also = "equip wear weapon armour"

    who: AlteredMember = Field(default="", description="The member.")
    change: Literal["puts_on", "takes_off"] = Field(default="puts_on", description="What they do.")
    item: Annotated[str, Ref(Kind.ITEM, writes=True, roles=SLOTS), only_if("change", "puts_on")] = Field(
        default="", description="What to wear."
    )
    slot: Annotated[Role, Among(SLOTS), only_if("change", "takes_off")] = Field(
        default=Role.WEAPON, description="What to take off."
    )
    slot_number: Annotated[int, Hint.RARE] = Field(
        default=0,
        ge=0,
        le=99,
        description="Which of their slots, from 1 at the top. With 0 it goes by the item.",
    )
    if_able: Annotated[bool, only_if("change", "puts_on")] = Field(
        default=False, description="Nothing happens unless it is in the bag and they can wear it."
    )

    def summary(self, project: Project) -> str:
        what = project.name_of(Kind.ITEM, self.item) if self.change == "puts_on" else f"their {self.slot}"
        if self.slot_number and self.change == "takes_off":
            what = f"what is in slot {self.slot_number}"
        return f"{project.name_of(Kind.CHARACTER, self.who)} {self.change.replace('_', ' ')} {what}"

    def declared_effects(self) -> Effects:
        return (AltersMembers(), ChangesItem(self.item)) if self.change == "puts_on" else (AltersMembers(),)

    def may_raise(self) -> bool:
        return True

    def run(self, context: ScriptContext) -> None:
        (member,) = context.members_to_change(self.who) or context.members(self.who, required=True)
        named = [
            slot.key for n, slot in enumerate(slots_of(context.project, member), 1) if n == self.slot_number
        ]
        if self.change == "takes_off":
            for key, worn in reversed(fitted(context.project, member).items()):
                if key in named if self.slot_number else worn.role is self.slot:
                    (member,) = context.members_to_change(self.who)
                    equip(context.transaction, context.seat, member, key, None)
            return
        context.require(Kind.ITEM, self.item)
        item = context.project.items[self.item]
        fitting = (each.key for each in slots_for(context.project, member, item) if each.key in named)
        slot = next(fitting, None) or slot_for(context.project, member, item)
        if self.if_able and not (slot and item.id in context.party.items):
            return
        if slot is None:
            raise CommandError(f"{member.name} cannot wear {item.name}")
        equip(context.transaction, context.seat, member, slot, item)


@register
class FullHeal(EventCommand):
    """Restores all HP and MP, revives the fallen and cures every status effect."""

    kind, title, group = "full_heal", "Full heal", "Party"
    icon = "mdi6.heart-plus-outline"
    also = "recover all rest"

    who: Members | None = who_field()
    numbered: MemberNumber = numbered_field()

    def summary(self, project: Project) -> str:
        return f"Fully heal {whom_words(project, self)}"

    def declared_effects(self) -> Effects:
        return (AltersMembers(),)

    def run(self, context: ScriptContext) -> None:
        for member in members_named(context, self):
            if fighter := fighter_of(context.transaction, context.seat, member):
                cured = rescaled(context.project, changed(fighter, ailments=()))
                put_fighter(
                    context.transaction, context.seat, changed(cured, hp=cured.max_hp, mp=cured.max_mp)
                )
            else:
                put_member(context.transaction, context.seat, healed(context.project, member))
