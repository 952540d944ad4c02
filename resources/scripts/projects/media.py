"""The pictures and sounds of the shipped projects."""

from engine.model.fields import Kind
from engine.model.ids import slug
from engine.model.media import Picture, Sound, SystemSounds
from engine.model.project import Project
from engine.model.references import targets
from resources.scripts.art.backdrops import backdrops
from resources.scripts.art.enemies import enemy_art
from resources.scripts.art.portraits import portraits
from resources.scripts.projects.ids import fixed_id
from resources.scripts.sound.ambiences import AMBIENCES
from resources.scripts.sound.arranger import performed
from resources.scripts.sound.effects import FANFARES, effects
from resources.scripts.sound.tunes import TUNES

# Tunes are written loud, to keep them clear of 8-bit noise, and played under the effects.
_MUSIC_VOLUME = 55
_AMBIENCE_VOLUME = 60


def _with_file(project: Project, record: Picture | Sound, path: str, content: bytes) -> Project:
    return project.evolve(assets=project.assets.merged({path: content})).put(record)


def _with_music(project: Project, *names: str) -> Project:
    """Adds those of `TUNES`. Each is about 300 kB, so a project takes only what it needs."""
    for name in names:
        path = f"assets/music/{slug(name)}.wav"
        tune = Sound(id=fixed_id("music", name), name=name, role="music", path=path, volume=_MUSIC_VOLUME)
        project = _with_file(project, tune, path, performed(TUNES[name]))
    return project


def with_music_in_use(project: Project) -> Project:
    """Exactly the tunes and ambiences that a game refers to, since the checks warn of any others.

    `build` applies it to the samples, so a game only names a tune: `fixed_id("music", "Voyage")`. Beyond the
    starter's four there are Title, Village, Voyage, Tower, Boss and Ending.
    """
    used = targets(project, Kind.SOUND)
    for sound in project.sounds.values():
        if sound.role == "music" or (sound.role == "ambience" and sound.id not in used):
            project = project.evolve(
                sounds=project.sounds.without(sound.id), assets=project.assets.without(sound.path)
            )
    return _with_music(project, *(name for name in TUNES if fixed_id("music", name) in used))


def with_media(project: Project) -> Project:
    """Adds every picture, effect and ambience, and the tunes for a town, a field, a dungeon and a battle."""
    for role, folder, pictures in (
        ("portrait", "portraits", portraits()),
        ("enemy", "enemies", enemy_art()),
        ("background", "backgrounds", backdrops()),
    ):
        for name, picture in pictures.items():
            path = f"assets/{folder}/{slug(name)}.png"
            fields = {"id": fixed_id(role, name), "name": name, "role": role, "art_path": path}
            project = _with_file(project, Picture.model_validate(fields), path, picture.png())
    for name, content in effects().items():
        path = f"assets/sounds/{slug(name)}.wav"
        sound = Sound(id=fixed_id("effect", name), name=name, path=path)
        project = _with_file(
            project, sound.evolve(role="fanfare") if name in FANFARES else sound, path, content
        )
    for name, synthesised in AMBIENCES.items():
        path = f"assets/ambience/{slug(name)}.wav"
        sound = Sound(
            id=fixed_id("ambience", name), name=name, role="ambience", path=path, volume=_AMBIENCE_VOLUME
        )
        project = _with_file(project, sound, path, synthesised())
    named = {
        name: fixed_id("effect", name.replace("_", " ").capitalize()) for name in SystemSounds.model_fields
    }
    system = {name: key for name, key in named.items() if key in project.sounds}
    return _with_music(project, "Town", "Field", "Dungeon", "Battle").with_settings(
        sounds=SystemSounds.model_validate(system | {"music_fade": 0.8, "music_resumes": True}),
        title_picture=fixed_id("background", "Title"),
        title_music=fixed_id("music", "Field"),
        battle_music=fixed_id("music", "Battle"),
    )
