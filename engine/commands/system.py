"""Commands for the game's own menus, and for what the player is allowed to do."""

from typing import Literal

from pydantic import Field

from engine.commands.base import EventCommand, waits_for_the_player
from engine.commands.context import ScriptContext
from engine.commands.effects import Effects, Restricts
from engine.model.project import Project
from engine.model.tagged import register
from engine.state.screens import Menu

Feature = Literal["saving", "menu", "running", "encounters", "formation"]
_NOUNS = {"menu": "the menu", "encounters": "random battles"}


@register
class Allow(EventCommand):
    """Turns saving, the menu, running, random battles or formation off, until a script turns it on again."""

    kind, title, group = "allow", "Allow or forbid", "Party"
    icon = "mdi6.cancel"
    also = "change access disable enable turn off save menu dash run encounters random battles formation"

    what: Feature = Field(default="saving", description="The Save and Open the menu commands still work.")
    to: Literal["off", "on"] = Field(default="off", title="Turn it", description="It holds for all players.")

    def summary(self, project: Project) -> str:
        return f"{'Allow' if self.to == 'on' else 'Forbid'} {_NOUNS.get(self.what, self.what)}"

    def declared_effects(self) -> Effects:
        return (Restricts(self.what, self.to == "off"),)

    def run(self, context: ScriptContext) -> None:
        others = set(context.transaction.globals.turned_off) - {self.what}
        context.transaction.globals.turned_off = tuple(
            sorted(others if self.to == "on" else {*others, self.what})
        )


@register
class ShowPartyMenu(EventCommand):
    """Opens the party menu, and goes on when the player has closed it."""

    kind, title, group = "open_menu", "Open the menu", "Scene"
    icon = "mdi6.menu-open"
    declared_wait = waits_for_the_player
    asks = True
    also = "party screen items equipment"

    def declared_effects(self) -> Effects:
        return (Restricts("menu", None),)

    def run(self, context: ScriptContext) -> None:
        context.open(menus=(Menu("party"),))
