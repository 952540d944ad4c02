"""How the database is divided, and what each part lists."""

from dataclasses import dataclass
from typing import get_args

from editor.document.edits.record_edits import by_name
from editor.document.edits.subjects import InSettings, InTable, Level, Subject, TheParty, TheSettings
from editor.session.asserts import not_none
from editor.session.icon_names import KIND_ICONS
from engine.model.fields import Kind
from engine.model.ids import Named
from engine.model.items import SLOTS, Role
from engine.model.media import Picture
from engine.model.project import Project


@dataclass(frozen=True)
class Category:
    title: str
    about: str
    kind: Kind | None = None
    roles: tuple[str, ...] = ()  # it lists only records of these; a new one gets the first
    noun: str = ""  # for one record, if not its kind's
    own_icon: str = ""
    fixed: tuple[tuple[str, Subject], ...] = ()  # parts of the settings, listed first
    art: tuple[str, ...] = ()  # what an image that is dropped here is taken for

    @property
    def icon(self) -> str:
        return self.own_icon or KIND_ICONS[not_none(self.kind)]

    @property
    def one(self) -> str:
        return self.noun or not_none(self.kind).noun

    def takes(self, record: Named) -> bool:
        return not self.roles or getattr(record, "role", None) in self.roles

    def entries(self, project: Project) -> list[tuple[str, Subject]]:
        if self is LEVELS:
            levels = project.settings.levels
            return [(f"{each.name} ({each.value})", Level(n)) for n, each in enumerate(levels)]
        if self.kind is None:
            return list(self.fixed)
        records = sorted(filter(self.takes, project.all_of(self.kind).values()), key=by_name)
        return [*self.fixed, *((record.label, InTable(self.kind, record.id)) for record in records)]

    def lists(self, project: Project, subject: Subject) -> bool:
        """Whether the subject exists, and is among its entries."""
        if isinstance(subject, InTable):
            record = project.all_of(subject.kind).get(subject.id)
            return subject.kind is self.kind and record is not None and self.takes(record)
        if isinstance(subject, Level):
            return self is LEVELS and bool(subject.read(project))
        return any(subject == part for _, part in self.fixed)


_LISTED_APART = ("window_skin", "icon")
_PICTURES = tuple(r for r in get_args(Picture.model_fields["role"].annotation) if r not in _LISTED_APART)
_CARRIED = (Role.CONSUMABLE, Role.KEY_ITEM)
_ARMOUR = (Role.ARMOUR, *(slot for slot in SLOTS if slot not in (Role.WEAPON, Role.ARMOUR)))

LEVELS = Category(
    "Passability levels",
    "Names and colours for the travel power that cells ask for.",
    noun="level",
    own_icon="mdi6.walk",
)
_PARTY = (
    Category(
        "Characters", "Those who can be in the party.", Kind.CHARACTER, art=("sprite", "portrait", "poses")
    ),
    Category("Classes", "Callings such as knight, with their growth, abilities and equipment.", Kind.CLASS),
    Category("Abilities", "Spells and skills, of characters and enemies.", Kind.ABILITY),
    Category("Ability types", "Groups of abilities in menus, such as Magic.", Kind.ABILITY_TYPE),
    Category("Items", "Potions, keys and other things to carry.", Kind.ITEM, _CARRIED),
    Category(
        "Weapons",
        "What characters fight with.",
        Kind.ITEM,
        (Role.WEAPON,),
        "weapon",
        "mdi6.sword",
        art=("weapon",),
    ),
    Category(
        "Armour",
        "Armour, shields, helmets and accessories.",
        Kind.ITEM,
        _ARMOUR,
        "armour",
        "mdi6.shield-outline",
    ),
    Category("Equipment types", "Such as swords or boots, for classes and slots.", Kind.EQUIPMENT_TYPE),
)
_BATTLE = (
    Category("Enemies", "What the party fights. A troop puts them in a battle.", Kind.ENEMY, art=("enemy",)),
    Category("Troops", "Enemies that are fought together.", Kind.TROOP, art=("background", "enemy")),
    Category("Encounter tables", "Random battles. Choose a table in a map's properties.", Kind.ENCOUNTERS),
    Category("Elements", "Kinds of damage, such as fire, that some are weak to.", Kind.ELEMENT),
    Category("Status effects", "Conditions that last, such as poison or sleep.", Kind.STATUS),
    Category("Statistics", "Figures of your own, such as luck, and resources such as TP.", Kind.STATISTIC),
)
_WORLD = (
    Category("Shared events", "Scripts that tiles name, or that other scripts call.", Kind.EVENT),
    Category(
        "Quests", "Tasks with stages. Set quest moves one on, and players follow it in a log.", Kind.QUEST
    ),
    Category("Switches", "On/off facts that scripts set and test.", Kind.SWITCH),
    Category("Variables", "Whole numbers that scripts set and test.", Kind.VARIABLE),
    Category(
        "Vehicles", "Boats and mounts, to go where the party cannot walk.", Kind.VEHICLE, art=("sprite",)
    ),
    LEVELS,
    Category(
        "Custom classes",
        "Kinds of object, entity, tile, layer or map, each with its fields.",
        Kind.CUSTOM_CLASS,
    ),
    Category("Enums", "Named choices for the fields of custom classes.", Kind.CUSTOM_ENUM),
)
_MEDIA = (
    Category("Sprites", "Figures that walk on maps. RPG Maker's sheets work.", Kind.SPRITE, art=("sprite",)),
    Category("Pictures", "Portraits, enemy art and backgrounds.", Kind.PICTURE, _PICTURES, art=_PICTURES),
    Category(
        "Icons",
        "Small pictures for items, abilities, status effects and text. A sheet is cut into icons.",
        Kind.PICTURE,
        ("icon",),
        "icon",
        "mdi6.view-grid-outline",
        art=("icon",),
    ),
    Category("Animations", "Effects such as a slash or a burst of fire.", Kind.ANIMATION, art=("animation",)),
    Category(
        "Sounds and music",
        "Effects, fanfares, music and ambience: WAV, Ogg, MP3, FLAC and M4A files. Movies too.",
        Kind.SOUND,
    ),
    Category("Fonts", "TrueType and OpenType files, in place of the pixel font.", Kind.FONT),
    Category(
        "Window skins",
        "The frame and colours of dialogue and menus.",
        Kind.PICTURE,
        ("window_skin",),
        "window skin",
        "mdi6.card-text-outline",
        (("The game's windows", InSettings("skin")),),
        ("window_skin",),
    ),
)
_GAME = (
    Category(
        "HUD", "Texts, gauges and icons that stay on the screen, and follow the game's values.", Kind.HUD
    ),
    Category("Languages", "Translations that the player can choose.", Kind.LANGUAGE),
    Category(
        "Game settings",
        "The title, the starting party, and what the game itself says and plays.",
        own_icon="mdi6.cog-outline",
        fixed=(
            ("General", TheSettings()),
            ("The party", TheParty()),
            ("Dialogue", InSettings("dialogue")),
            ("Title screen", InSettings("title_menu")),
            ("Look of battles", InSettings("battle_look")),
            ("Party menu", InSettings("party_menu")),
            ("System sounds", InSettings("sounds")),
            ("Terms", InSettings("terms")),
        ),
    ),
    Category(
        "Starting states",
        "Points in the story to playtest from. Players never see them.",
        Kind.STARTING_STATE,
    ),
    Category(
        "Playtests", "Runs that are kept as tests. Game › Recorded playtests replays them.", Kind.PLAYTEST
    ),
)
GROUPS = {"Party": _PARTY, "Battle": _BATTLE, "World": _WORLD, "Art and sound": _MEDIA, "Game": _GAME}
CATEGORIES = tuple(category for group in GROUPS.values() for category in group)


def category_of(project: Project, subject: Subject | None) -> Category | None:
    return next((category for category in CATEGORIES if subject and category.lists(project, subject)), None)
