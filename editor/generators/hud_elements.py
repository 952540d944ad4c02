"""Ready-made elements for the HUD."""

from typing import Any

from editor.document.edits.map_edits import unused_name
from engine.commands.conditions import HasItem
from engine.model.fields import Kind
from engine.model.hud import HudElement
from engine.model.ids import new_id
from engine.model.items import Item
from engine.model.project import Project, Variable
from engine.model.references import mention


def _element(project: Project, name: str, **fields: Any) -> HudElement:
    name = unused_name(name, project.hud.values())
    return HudElement(id=new_id(name), name=name, **fields)


def gold_counter(project: Project) -> HudElement:
    """In the game's own term for an amount of gold, after the starter's coin if the project has that."""
    text = project.settings.terms.gold.replace("{amount}", "{= gold}")
    coins = (each.id for each in project.pictures.values() if (each.role, each.name) == ("icon", "Coin"))
    return _element(project, "Gold", text=text, icon=next(coins, None))


def health_gauge(project: Project) -> HudElement:
    """Of whoever leads the party."""
    text = "{leader}  {= leader.hp}/{= leader.max_hp}"
    return _element(project, "Leader's HP", shows="gauge", text=text, value="leader.hp", most="leader.max_hp")


def item_counter(project: Project, item: Item) -> HudElement:
    """It shows while the party has any."""
    named = mention(Kind.ITEM, item.id)
    text, carried = f"{named} × {{= {named}.count}}", HasItem(item=item.id)
    return _element(project, item.label, text=text, icon=item.icon, condition=carried)


def variable_counter(project: Project, variable: Variable) -> HudElement:
    """Its value, after its present name."""
    text = f"{variable.label}: {mention(Kind.VARIABLE, variable.id)}"
    return _element(project, variable.label, text=text)


def quest_tracker(project: Project) -> HudElement:
    """What the player is to do now. It makes way for dialogue."""
    return _element(project, "Current quest", shows="current_quest", width=120, during_events=False)
