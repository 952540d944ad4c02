"""The icons of the shipped projects, and which record has which."""

from engine.model.geometry import OrderedPair
from engine.model.media import Picture
from engine.model.project import Project
from resources.scripts.art.menu_icons import SIDE, icon_sheet, menu_icons, origin_of
from resources.scripts.projects.ids import fixed_id

_SHEET_PATH = "assets/icons/starter.png"
# By the name of an item, an ability or a status effect.
_ICON_OF = {
    "Poison": "Poison",
    "Sleep": "Sleep",
    "Spark": "Flame",
    "Frost": "Snowflake",
    "Mend": "Healing",
    "Lull": "Note",
    "Sweep": "Slash",
    "Fang": "Fang",
    "Fire breath": "Flame",
    "Potion": "Red potion",
    "Ether": "Blue potion",
    "Antidote": "Herb",
    "Smelling salts": "Vial",
    "Iron key": "Key",
    "Stout stick": "Stick",
    "Bronze sword": "Bronze sword",
    "Leather tunic": "Tunic",
    "Buckler": "Buckler",
    "True shot": "Target",
    "Volley": "Arrows",
    "Hearthglow": "Heart",
    "Quake": "Rock",
    "Jolt": "Lightning",
    "Tantrum": "Lightning",
    "Yawn": "Moon",
    "Saffron tea": "Tea",
    "Scimitar": "Scimitar",
    "Sunblade": "Gold sword",
    "Coral staff": "Staff",
    "Reed bow": "Bow",
    "Horn bow": "Bow",
    "Silk coat": "Robe",
    "Oilskin hat": "Hat",
    "Lucky bell": "Bell",
    "Sun charm": "Amulet",
    "Finn's sail": "Flag",
    "Lantern flame": "Lantern",
    "Cloudstone": "Gem",
    "Spare canvas": "Tent",
    "Hattie's letter": "Letter",
    "Treasure": "Crown",
}


def icon_of(record_name: str) -> str:
    """Its id. Raises KeyError for a record that has yet to be given one."""
    return fixed_id("icon", _ICON_OF[record_name])


def with_icons(project: Project) -> Project:
    icons = (
        Picture(
            id=fixed_id("icon", name),
            name=name,
            role="icon",
            art_path=_SHEET_PATH,
            origin=OrderedPair(*origin_of(number)),
            size=OrderedPair(SIDE, SIDE),
        )
        for number, name in enumerate(menu_icons())
    )
    return project.evolve(assets=project.assets.set(_SHEET_PATH, icon_sheet().png())).put(*icons)
