"""The animations of the shipped projects."""

from engine.model.animations import Animation, AnimationFlash, AnimationSound, SheetFrames
from engine.model.geometry import OrderedPair
from engine.model.ids import slug
from engine.model.media import Picture
from engine.model.project import Project
from resources.scripts.art.animations import animation_sheets
from resources.scripts.projects.ids import fixed_id


def _flash(
    colour: str, starts: float = 0.05, covers: str = "the_target", strength: int = 80
) -> AnimationFlash:
    fields = {"colour": colour, "starts": starts, "covers": covers, "strength": strength, "seconds": 0.35}
    return AnimationFlash.model_validate(fields)


# For each: how long its frames take, how far up they lie, its sound and its flashes.
_ANIMATIONS: dict[str, tuple[float, int, str | None, tuple[AnimationFlash, ...]]] = {
    "Slash": (0.3, 0, "Hit", (_flash("#ffffff"),)),
    "Blow": (0.3, 0, "Hit", (_flash("#ffe8a0"),)),
    "Fire": (0.6, 2, "Spell", (_flash("#ff6030"), _flash("#ffa040", 0.1, "the_surroundings", 60))),
    "Smoke": (0.6, 0, "Push", ()),
    "Healing": (0.8, 3, "Heal", (_flash("#b0ffb0", 0.2),)),
    "Sparkle": (0.7, 0, None, ()),
    "Lightning": (0.4, 12, "Thunder", (_flash("#fff0a0"), _flash("#ffffff", 0, "the_screen", 45))),
    "Splash": (0.55, 2, None, ()),
}


def with_animations(project: Project) -> Project:
    """Adds each with its sheet."""
    for name, sheet in animation_sheets().items():
        path, (seconds, up, sound, flashes) = f"assets/animations/{slug(name)}.png", _ANIMATIONS[name]
        picture = Picture(id=fixed_id("frames", name), name=f"{name} frames", role="animation", art_path=path)
        animation = Animation(
            id=fixed_id("animation", name),
            name=name,
            frames=(SheetFrames(picture=picture.id, seconds=seconds, offset=OrderedPair(0, -up)),),
            flashes=flashes,
            sounds=(AnimationSound(sound=fixed_id("effect", sound)),) if sound else (),
        )
        project = project.evolve(assets=project.assets.set(path, sheet.png())).put(picture, animation)
    return project
