"""The settings that change how all battles go."""

from typing import Annotated, Literal

from pydantic import Field

from engine.model.fields import Chance, NoneMeans, StartsAs
from engine.model.formulas.fields import Formula
from engine.model.frozen import Record

BattleOpening = Literal["even", "first_strike", "ambush", "by_chance"]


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
    poison_can_kill: bool = Field(
        default=True, description="Otherwise HP that is lost at each turn leaves 1."
    )
