"""What sets a fighter apart. Characters, classes, equipment, status effects and enemies all have traits."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from engine.model import fields
from engine.model.ability_types import AbilityTypeRef
from engine.model.equipment import SLOTS, EquipmentTypeRef, Role
from engine.model.fields import Among, Kind, Ref, Unit, only_if
from engine.model.frozen import Record
from engine.model.limits import MAX_STATISTIC
from engine.model.statistics import Figure, OtherFigure, ResourceRef, figure_key

# Rates of one sort multiply.
_RATES = (
    "statistic", "element_rate", "status_rate", "weakening_rate", "physical_damage_taken",
    "magical_damage_taken", "damage_when_defending", "healing_received", "hit_rate", "target_rate", "mp_cost",
    "resource_gain", "experience", "gold", "drops", "random_battles", "item_healing", "ground_damage",
    "first_strikes", "ambushes",
)  # fmt: skip
# Shares of one sort add up.
_SHARES = (
    "hit_chance", "evasion", "magic_evasion", "critical", "critical_evasion", "counter", "reflect",
    "substitute", "attack_status", "hp_regeneration", "mp_regeneration", "resource_regeneration",
    "extra_action",
)  # fmt: skip
TraitSort = Literal[
    "statistic", "element_rate", "status_rate", "immune", "weakening_rate", "physical_damage_taken",
    "magical_damage_taken", "damage_when_defending", "ground_damage", "healing_received", "item_healing",
    "hit_rate", "hit_chance", "evasion", "magic_evasion", "critical", "critical_evasion", "counter",
    "reflect", "substitute", "always_defends", "cannot_fall", "hp_regeneration", "mp_regeneration",
    "resource_regeneration", "attack_element", "attack_status", "attack_speed", "extra_attacks",
    "attacks_with", "defends_with", "extra_action", "target_rate", "acts_alone", "grants_ability",
    "seals_ability", "grants_ability_type", "seals_ability_type", "seals_magic", "seals_attack",
    "seals_defending", "mp_cost", "resource_gain", "keeps_resource", "wears_type", "two_weapons",
    "locks_equipment", "seals_slot", "experience", "gold", "drops", "random_battles", "first_strikes",
    "ambushes",
]  # fmt: skip
_SUBJECTS = {
    "element_rate": "element", "attack_element": "element", "status_rate": "status", "immune": "status",
    "attack_status": "status", "grants_ability": "ability", "seals_ability": "ability",
    "attacks_with": "ability", "defends_with": "ability", "grants_ability_type": "ability_type",
    "seals_ability_type": "ability_type", "resource_gain": "resource", "resource_regeneration": "resource",
    "keeps_resource": "resource", "wears_type": "equipment_type", "locks_equipment": "slot",
    "seals_slot": "slot", "weakening_rate": "figure_key",
}  # fmt: skip


def _for(field: str) -> fields.OnlyIf:
    return only_if("sort", *(sort for sort, subject in _SUBJECTS.items() if subject == field))


_OF_A_STATISTIC = only_if("sort", "statistic", "weakening_rate")


class Trait(Record):
    sort: TraitSort = Field(default="statistic", title="Trait", description="What it changes.")
    figure: Annotated[Figure, _OF_A_STATISTIC] = "attack"
    statistic: Annotated[OtherFigure, _OF_A_STATISTIC] = ""
    element: Annotated[fields.ElementRef, _for("element")] = Field(default="", description="Which element.")
    status: Annotated[fields.StatusRef, _for("status")] = Field(
        default="", description="Which status effect."
    )
    ability: Annotated[str, Ref(Kind.ABILITY, writes=True), _for("ability")] = Field(
        default="", description="Which ability."
    )
    ability_type: Annotated[AbilityTypeRef, _for("ability_type")] = Field(
        default="", description="Which type of ability."
    )
    resource: Annotated[ResourceRef, _for("resource")] = Field(default="", description="Which resource.")
    equipment_type: Annotated[EquipmentTypeRef, _for("equipment_type")] = Field(
        default="", title="Type", description="What they can wear, whatever their class."
    )
    slot: Annotated[Role, Among(SLOTS), _for("slot")] = Field(
        default=Role.WEAPON, description="Locked, the player cannot change it. Sealed, it stays empty."
    )
    slot_type: Annotated[
        Annotated[str, Ref(Kind.EQUIPMENT_TYPE, none_means="The usual slot")] | None, _for("slot")
    ] = Field(
        default=None, title="Kept for", description="For a slot that takes only one type, such as boots."
    )
    plus: Annotated[int, only_if("sort", "statistic", "attack_speed")] = Field(
        default=0, ge=-MAX_STATISTIC, le=MAX_STATISTIC, description="Added, before any rate."
    )
    rate: Annotated[int, Unit("%"), only_if("sort", *_RATES)] = Field(
        default=100, ge=0, le=1000, description="100 changes nothing. Several rates multiply."
    )
    share: Annotated[int, Unit("%"), only_if("sort", *_SHARES)] = Field(
        default=10,
        ge=-100,
        le=100,
        title="Percent",
        description="A chance, or for regeneration a part of the maximum at each turn. Several add up.",
    )
    count: Annotated[int, only_if("sort", "extra_attacks")] = Field(
        default=1, ge=1, le=9, description="How many more times a plain attack strikes."
    )

    @property
    def figure_key(self) -> str:
        return figure_key(self)

    @property
    def subject(self) -> str:
        """The id of what it is about, or "" if its sort is about nothing in particular."""
        field = _SUBJECTS.get(self.sort)
        return getattr(self, field) if field else ""


Traits = Annotated[tuple[Trait, ...], Field(max_length=200)]


def rated(amount: int, traits: Iterable[Trait], sort: TraitSort, subject: str = "") -> int:
    """The amount times all the rates of that sort, rounded down once."""
    whole = 1
    for trait in traits:
        if trait.sort == sort and trait.subject == subject:
            amount, whole = amount * trait.rate, whole * 100
    return amount // whole


def share_of(traits: Iterable[Trait], sort: TraitSort, subject: str = "") -> int:
    """In percent."""
    return sum(trait.share for trait in traits if trait.sort == sort and trait.subject == subject)


def subjects_of(traits: Iterable[Trait], sort: TraitSort) -> list[str]:
    """Each once. It is empty only if there is no such trait."""
    return list(dict.fromkeys(trait.subject for trait in traits if trait.sort == sort))


def with_traits(figures: dict[str, int], traits: Iterable[Trait]) -> dict[str, int]:
    """Those figures, by their keys, as the traits change them. None is below 0."""
    changes: dict[str, list[Trait]] = {}
    for trait in traits:
        if trait.sort == "statistic" and (key := figure_key(trait)) in figures:
            changes.setdefault(key, []).append(trait)
    changed = {
        key: max(0, rated(figures[key] + sum(trait.plus for trait in own), own, "statistic"))
        for key, own in changes.items()
    }
    return figures | changed
