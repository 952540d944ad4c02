"""Writes everything that these scripts make."""

from pathlib import Path

from engine.model.project import Project
from engine.storage.folder import save_folder
from engine.storage.layout import is_part, parts_of
from resources.scripts.art.icon import SCALE, icon
from resources.scripts.font import write_font
from resources.scripts.projects.lantern_isle.game import lantern_isle
from resources.scripts.projects.lantern_isle.playtests import with_playtests
from resources.scripts.projects.media import with_music_in_use
from resources.scripts.projects.scenery.library import scenery
from resources.scripts.projects.starter import starter
from resources.scripts.projects.tomb_race import tomb_race


def _replace(folder: Path, project: Project) -> None:
    # The old project is not loaded to learn what it held, since it may be in a format that is gone.
    parts = parts_of(project)
    for file in sorted(folder.rglob("*.*")):
        path = file.relative_to(folder).as_posix()
        if is_part(path) and path not in parts:
            file.unlink()
    save_folder(project, folder)


def build(checkout: Path) -> None:
    write_font(checkout / "engine/model/pixel_font.json")
    _replace(checkout / "resources/starter", starter())
    _replace(checkout / "resources/scenery", scenery())
    _replace(checkout / "sample_projects/lantern_isle", with_playtests(with_music_in_use(lantern_isle())))
    _replace(checkout / "sample_projects/tomb_race", with_music_in_use(tomb_race()))
    (checkout / "resources/icon.png").write_bytes(icon().png(SCALE))
