"""The settings that change how all battles go."""

from typing import Annotated, Literal

from pydantic import Field

from engine.model.fields import Chance, ElementRef, Hint, Kind, NoneMeans, Ref, StartsAs
from engine.model.formulas.fields import Formula
from engine.model.frozen import Record
from engine.model.limits import MAX_POINTS, MAX_STATISTIC

BattleOpening = Literal["even", "first_strike", "ambush", "by_chance"]


class FigureLimits(Record):
    """They hold with equipment, status effects and buffs counted in."""

    least: int = Field(default=0, ge=0, le=MAX_STATISTIC, description="Of a statistic, such as attack.")
    most: int = Field(default=MAX_STATISTIC, ge=1, le=MAX_STATISTIC, description="Of a statistic.")
    member_hp: int = Field(
        default=MAX_POINTS,
        ge=1,
        le=MAX_POINTS,
        title="Most HP of a member",
        description="Enemies can have more.",
    )
    mp: int = Field(default=MAX_POINTS, ge=0, le=MAX_POINTS, title="Most MP", description="On either side.")


NO_LIMITS = FigureLimits.model_construct()
_Ability = Annotated[str, Ref(Kind.ABILITY, none_means="The usual")] | None


class BattleRules(Record):
    most_fighters: Annotated[Annotated[int, Field(ge=1, le=99)] | None, StartsAs(4), NoneMeans("All")] = (
        Field(default=None, title="Members who fight", description="The first so many. The others wait.")
    )
    waiting_share: Chance = Field(
        default=0, title="Experience for the others", description="What those who wait get of it."
    )
    surprise_by_quicker: Chance = Field(
        default=0,
        title="Surprise by the quicker",
        description="How often the quicker side has the first round of a random battle to itself.",
    )
    surprise_by_slower: Chance = Field(
        default=0, title="Surprise by the slower", description="How often the slower side has."
    )
    flight_chance: Annotated[
        Formula | None, StartsAs("50 * a.agility / max(1, b.agility)"), NoneMeans("By the quickest")
    ] = Field(
        default=None,
        title="Chance to flee",
        description="In percent. Here a has the party's average figures, and b the enemies'.",
    )
    flight_gain: Chance = Field(
        default=20, title="More after a failure", description="Added to that chance by each try that fails."
    )
    escapes_anywhere: bool = Field(
        default=False, description="An effect that has a member escape works even where there is no fleeing."
    )
    party_traits_count_once: bool = Field(
        default=False, description="Two charms that each double the gold double it only once."
    )
    poison_can_kill: bool = Field(
        default=True, description="Otherwise HP that is lost at each turn leaves 1."
    )
    attack_ability: _Ability = Field(
        default=None,
        title="Attack is",
        description="Everyone's plain attack, in place of the attack formula.",
    )
    defend_ability: _Ability = Field(
        default=None, title="Defend is", description="What Defend does, in place of halving damage."
    )
    bare_hands_element: ElementRef | None = Field(
        default=None, title="Element of bare hands", description="For the attacks of a member with no weapon."
    )
    exact_amounts: bool = Field(
        default=False,
        description="Damage and figures are rounded once, to the nearest. A spread is mostly small. "
        "Elements, criticals and the like count for healing and MP too.",
    )
    chances_by_nature: bool = Field(
        default=False,
        description="What is physical or magical can be resisted and evaded by friend or foe, however sure. "
        "Status rates do not count for what is plain.",
    )
    counts_rounds: bool = Field(
        default=False,
        title="Statuses count rounds",
        description="Status effects and buffs work and run down as a round ends, and not after each turn.",
    )
    order_luck: int = Field(
        default=0,
        ge=0,
        le=9999,
        title="Luck in the order",
        description="Chance adds less than this to agility, beside up to a quarter of it.",
    )
    compelled_hit_themselves: bool = Field(
        default=False,
        title="The compelled hit themselves",
        description="They count among their own allies, and one who attacks anyone tosses for a side first.",
    )
    shocks_undo_orders: bool = Field(
        default=False,
        description="Whoever falls, is compelled or is kept from acting loses their order for the round.",
    )
    helpless_have_fallen: bool = Field(
        default=True,
        title="The helpless have fallen",
        description="Whoever can never act again unless cured counts as fallen, as when turned to stone.",
    )
    fallen_gain_experience: bool = Field(
        default=False, title="The fallen gain experience", description="Otherwise only those who stand do."
    )
    lessons_stay: bool = Field(
        default=False, description="A member who loses levels keeps the abilities that they brought."
    )
    statuses_count_everywhere: bool = Field(
        default=False,
        description="The abilities and the maximum HP and MP that status effects give hold on the map too.",
    )
    falling_ends_statuses: bool = Field(
        default=False, description="One whom Change HP fells on the map loses them, as in a battle."
    )
    limits: Annotated[FigureLimits, Hint.FOLDED] = Field(
        default=NO_LIMITS, title="Limits of figures", description="The least and most that they can come to."
    )
