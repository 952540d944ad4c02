"""The groups that abilities are listed in."""

from typing import Annotated

from pydantic import Field

from engine.model.fields import Kind, Ref
from engine.model.ids import Named

AbilityTypeRef = Annotated[str, Ref(Kind.ABILITY_TYPE)]


class AbilityType(Named):
    """Such as Magic. It is an order of its own in battle, and a tab in the party's menu."""

    name_is_shown = True

    place: int = Field(default=1, ge=0, le=9999, description="In menus, lower numbers come first.")
    needs_granting: bool = Field(
        default=False,
        title="Only if granted",
        description="A member can use its abilities only with the trait Grants ability type.",
    )
