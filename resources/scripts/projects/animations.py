"""The animations, battle poses and weapons in hand of the shipped projects."""

from typing import Any

from engine.model.animations import (
    Animation,
    AnimationFlash,
    AnimationPart,
    AnimationSound,
    Particles,
    SheetFrames,
)
from engine.model.battle_look import BattleLook
from engine.model.geometry import OrderedPair
from engine.model.ids import slug
from engine.model.media import Picture
from engine.model.project import Project
from resources.scripts.art.animations import animation_sheets
from resources.scripts.art.poses import WEAPONS, pose_sheets, weapon_sheets
from resources.scripts.projects.ids import fixed_id

_FIELDS = {SheetFrames: "frames", Particles: "particles", AnimationFlash: "flashes", AnimationSound: "sounds"}
_GOLD, _EMBER, _FROST = "#fff0a0 #f28a3c", "#fbc650 #a83640", "#f8f6ea #4f9fdc"
_LEAF, _VENOM, _EARTH = "#f8f6ea #66b056", "#ee96b8 #7446a6", "#c28a52 #6e4139"


def _frames(sheet: str, seconds: float, up: int = 0, **fields: Any) -> SheetFrames:
    fields = {"picture": fixed_id("frames", sheet), "seconds": seconds, "offset": (0, -up), **fields}
    return SheetFrames.model_validate(fields)


def _bits(count: int, shape: str, colours: str, starts: float, seconds: float, **fields: Any) -> Particles:
    first, last = colours.split()
    fields |= {"count": count, "shape": shape, "colour": first, "last_colour": last}
    return Particles.model_validate(fields | {"starts": starts, "seconds": seconds})


def _rising(count: int, shape: str, colours: str, seconds: float, **fields: Any) -> Particles:
    usual = {"area": (22, 8), "offset": (0, 8), "fan": 15, "distance": 12, "fall": -12, "stream": 50}
    return _bits(count, shape, colours, 0, seconds, **(usual | fields))


def _flash(
    colour: str, starts: float = 0.05, covers: str = "the_target", strength: int = 80
) -> AnimationFlash:
    fields = {"colour": colour, "starts": starts, "covers": covers, "strength": strength, "seconds": 0.35}
    return AnimationFlash.model_validate(fields)


def _sound(name: str, starts: float = 0) -> AnimationSound:
    return AnimationSound(sound=fixed_id("effect", name), starts=starts)


_ANIMATIONS: dict[str, tuple[AnimationPart, ...]] = {
    "Slash": (_frames("Slash", 0.3), _bits(9, "streaks", _FROST, 0.1, 0.3), _flash("#ffffff"), _sound("Hit")),
    "Blow": (_frames("Blow", 0.3), _bits(6, "stars", _GOLD, 0.05, 0.35), _flash("#ffe8a0"), _sound("Hit")),
    "Cross cut": (
        *(_frames("Slash", 0.3), _frames("Slash", 0.3, starts=0.15, mirrored=True)),
        *(_bits(18, "streaks", _GOLD, 0.22, 0.35, distance=24), _flash("#ffffff", 0.2)),
        *(_sound("Hit"), _sound("Hit", 0.2)),
    ),
    "Claws": (
        *(_frames("Claws", 0.35), _bits(10, "dots", _EMBER, 0.12, 0.35, fall=10)),
        *(_flash("#ff8070"), _sound("Hit")),
    ),
    "Bite": (
        *(_frames("Bite", 0.4), _bits(12, "dots", _VENOM, 0.16, 0.35, fall=8)),
        *(_flash("#ffffff", 0.15), _sound("Hit", 0.15)),
    ),
    "Arrow": (
        _frames("Arrow", 0.12, count=1, offset=(48, 0), travel=(-48, 0)),
        _frames("Arrow", 0.3, starts=0.12),
        _bits(10, "streaks", _GOLD, 0.12, 0.3, direction=-90, fan=110),
        *(_flash("#ffffff", 0.12), _sound("Hit", 0.12)),
    ),
    "Fire": (
        *(_frames("Fire", 0.6, 2), _rising(8, "glows", _EMBER, 0.7, size=4, area=(14, 6))),
        *(_rising(26, "dots", _GOLD, 0.85, fall=-22), _flash("#ff6030"), _sound("Spell")),
        _flash("#ffa040", 0.1, "the_surroundings", 60),
    ),
    "Explosion": (
        *(_frames("Smoke", 0.6, 4, starts=0.25), _frames("Fire", 0.5, size=150)),
        *(
            _frames("Shock wave", 0.3, size=200),
            _bits(36, "streaks", _EMBER, 0.05, 0.7, distance=34, fall=14),
        ),
        *(_flash("#ffd8a0", 0, "the_screen", 35), _flash("#ff6030"), _sound("Thunder")),
    ),
    "Ice": (
        *(_frames("Ice", 0.7, 2), _bits(14, "stars", _FROST, 0, 0.35, distance=-22)),
        _bits(28, "dots", _FROST, 0.55, 0.4, area=(14, 16), fall=14),
        *(_flash("#86cdec", 0.25), _sound("Spell")),
    ),
    "Lightning": (
        *(_frames("Lightning", 0.4, 12), _frames("Lightning", 0.4, 44, mirrored=True)),
        *(_bits(18, "streaks", _GOLD, 0.05, 0.5, offset=(0, 4), fan=200, stream=40), _flash("#fff0a0")),
        *(_flash("#ffffff", 0, "the_screen", 45), _sound("Thunder")),
    ),
    "Splash": (_frames("Splash", 0.55, 2), _rising(8, "rings", _FROST, 0.7, size=2)),
    "Whirlwind": (
        *(_frames("Whirlwind", 0.7), _rising(18, "dots", _LEAF, 0.8, fan=120, distance=20)),
        *(_flash("#cff1f5", 0.2), _sound("Push")),
    ),
    "Quake": (
        *(_frames("Smoke", 0.5, offset=(-9, 9)), _frames("Smoke", 0.5, offset=(9, 9), starts=0.1)),
        _rising(20, "dots", _EARTH, 0.8, size=3, fan=60, distance=40, fall=34, stream=30),
        *(_flash("#c28a52"), _sound("Thunder")),
    ),
    "Poison": (
        *(_frames("Poison", 0.7, opacity=85), _rising(12, "rings", _VENOM, 0.9, size=2)),
        *(_flash("#b06cc0", 0.2), _sound("Spell")),
    ),
    "Sleep": (
        *(_frames("Sleep", 0.9, 4), _rising(12, "stars", _FROST, 0.9, offset=(0, -16), distance=0, fall=22)),
        *(_flash("#3a7fc6", 0.3), _sound("Spell")),
    ),
    "Smoke": (_frames("Smoke", 0.6), _sound("Push")),
    "Healing": (
        *(_frames("Healing", 0.8, 3), _rising(10, "glows", "#88c660 #286b4a", 0.8, size=3)),
        *(_flash("#b0ffb0", 0.2), _sound("Heal")),
    ),
    "Revival": (
        _rising(22, "streaks", _GOLD, 0.7, offset=(0, -30), direction=180, fan=0, distance=40, fall=0),
        *(_frames("Shock wave", 0.4, starts=0.45), _bits(12, "stars", _GOLD, 0.5, 0.5)),
        *(_flash("#fff0a0", 0.45), _flash("#fff0a0", 0.45, "the_surroundings", 60), _sound("Heal")),
    ),
    "Power up": (
        *(_bits(16, "streaks", _FROST, 0, 0.4, distance=-24), _rising(14, "stars", _FROST, 0.9)),
        *(_flash("#86cdec", 0.35), _sound("Heal")),
    ),
    "Sparkle": (_frames("Sparkle", 0.7),),
    "Poisoned": (
        Particles(
            shape="rings",
            seconds=1.2,
            count=5,
            colour="#ee96b8",
            last_colour="#7446a6",
            area=OrderedPair(12, 4),
            stream=50,
            fan=20,
            distance=12,
        ),
    ),
}
# Which animation each ability, item, weapon and enemy has, by its name.
_USERS = {
    "Slash": ("Bronze sword", "Scimitar", "Skeleton"),
    "Blow": ("Stout stick",),
    "Cross cut": ("Sweep", "Sunblade"),
    "Claws": ("Crab", "Ember drake"),
    "Bite": ("Fang", "Wolf", "Bat"),
    "Arrow": ("True shot", "Volley", "Reed bow", "Horn bow"),
    "Fire": ("Spark",),
    "Explosion": ("Fire breath",),
    "Ice": ("Frost",),
    "Lightning": ("Jolt",),
    "Splash": ("Coral staff", "Slime"),
    "Whirlwind": ("Tantrum",),
    "Quake": ("Quake",),
    "Sleep": ("Lull", "Yawn"),
    "Healing": ("Mend", "Potion", "Saffron tea", "Hearthglow"),
    "Revival": ("Smelling salts",),
    "Power up": ("Ether",),
    "Sparkle": ("Antidote",),
}
_IN_HAND = {
    "Stout stick": "Stick",
    "Bronze sword": "Sword",
    "Scimitar": "Scimitar",
    "Sunblade": "Golden sword",
    "Coral staff": "Staff",
    "Reed bow": "Bow",
    "Horn bow": "Bow",
}
WITH_THE_WEAPON = ("Sweep", "True shot", "Volley")  # abilities


def wielding_of(weapon: str) -> dict[str, str]:
    """The fields that say how the weapon with this name is held. Anything else has none."""
    art = _IN_HAND.get(weapon)
    return {"pose": WEAPONS[art].pose, "in_hand": fixed_id("in hand", art)} if art else {}


def animation_of(user: str) -> str | None:
    """The id of the animation of the ability, item, weapon or enemy with this name."""
    return next((fixed_id("animation", name) for name, users in _USERS.items() if user in users), None)


def with_animations(project: Project) -> Project:
    """Adds each with its sheets, the poses and the weapons."""
    for role, key, folder, sheets in (
        ("animation", "frames", "animations", animation_sheets()),
        ("poses", "poses", "poses", pose_sheets()),
        ("weapon", "in hand", "weapons", weapon_sheets()),
    ):
        for name, sheet in sheets.items():
            path = f"assets/{folder}/{slug(name)}.png"
            fields = {"id": fixed_id(key, name), "name": f"{name} {key}", "role": role, "art_path": path}
            project = project.evolve(assets=project.assets.set(path, sheet.png()))
            project = project.put(Picture.model_validate(fields))
    for name, parts in _ANIMATIONS.items():
        sorted_parts = {field: [p for p in parts if type(p) is sort] for sort, field in _FIELDS.items()}
        project = project.put(
            Animation.model_validate({"id": fixed_id("animation", name), "name": name, **sorted_parts})
        )
    return project.with_settings(battle_look=BattleLook(attack_animation=fixed_id("animation", "Blow")))
