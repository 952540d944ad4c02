"""The starter project and the samples that come with the editor."""

from functools import cache
from pathlib import Path

import editor
from editor.document.edits.asset_renaming import unique_path
from editor.document.edits.map_edits import new_map
from engine.model.actors import Start
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.ids import Named, new_id
from engine.model.maps import Map
from engine.model.project import TABLES, Project
from engine.model.references import retarget, targets, uses
from engine.storage.folder import load_folder
from engine.storage.layout import SETTINGS_FILE

_PACKAGE = Path(editor.__file__).parent
# A wheel carries them inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

ICON = _ROOT / "resources/icon.png"
SCENERY = _ROOT / "resources/scenery"
README = _ROOT / "README.md"  # its links lead to the manual


def sample_folders() -> list[Path]:
    return sorted(file.parent for file in (_ROOT / "sample_projects").glob(f"*/{SETTINGS_FILE}"))


def is_shipped(folder: Path) -> bool:
    """These are opened as copies, never saved over."""
    homes = (_ROOT.resolve() / name for name in ("sample_projects", "resources"))
    return any(map(folder.resolve().is_relative_to, homes))


def starter_project(name: str) -> Project:
    """A small game that plays as it is."""
    return load_folder(_ROOT / "resources/starter").with_settings(name=name[:200], id=new_id(name))


@cache
def _starter() -> Project:
    return starter_project("")


def is_from_starter(kind: Kind, target: str) -> bool:
    """Whether every new project is given this record or file, to use or to leave."""
    return _starter().has(kind, target)


def is_as_in_starter(project: Project, kind: Kind, key: str) -> bool:
    """Whether the project has this record of the starter's, unchanged."""
    return is_from_starter(kind, key) and project.all_of(kind).get(key) == _starter().all_of(kind)[key]


def is_untouched(project: Project) -> bool:
    """Whether it holds nothing but what a new project is given, and so no work of a designer's."""
    starter = _starter()
    start = starter.settings.start
    if project.settings.swap(name="", id=None, start=start) != starter.settings.swap(id=None):
        return False
    for kind in TABLES:
        for key, record in project.all_of(kind).items():
            if not (is_as_in_starter(project, kind, key) or _is_blank_map(record)):
                return False
    return len(project.maps) <= len(starter.maps) and project.assets.items() <= starter.assets.items()


def _is_blank_map(record: Named) -> bool:
    if not isinstance(record, Map):
        return False
    blank = _blank_map()
    layers = tuple(layer.swap(id=own.id) for layer, own in zip(blank.tiles, record.tiles, strict=False))
    return record == blank.swap(id=record.id, tiles=layers)


def _blank_map() -> Map:
    return new_map("First map", 20, 15).evolve(battle_background=of_starter(Kind.PICTURE, "Meadow").id)


def own_version(project: Project, kind: Kind, name: str) -> Named | None:
    """The project's copy of the starter's record, even if renamed; or else its own of that name."""
    records = project.all_of(kind)
    namesakes = (record for _, record in sorted(records.items()) if record.name.casefold() == name.casefold())
    return records.get(of_starter(kind, name).id) or next(namesakes, None)


def of_starter(kind: Kind, name: str) -> Named:
    """The starter's record of this name, which must exist."""
    return next(record for record in _starter().all_of(kind).values() if record.name == name)


def borrow(project: Project, kind: Kind, name: str) -> tuple[Project, str]:
    """The id of `own_version`. If there is none, the starter's is copied in with all that it refers to."""
    if own := own_version(project, kind, name):
        return project, own.id
    record = of_starter(kind, name)
    for use in uses(record):
        if use.kind is Kind.ASSET:
            project, target = with_file(project, use.target, _starter().assets[use.target])
        else:
            project, target = borrow(project, use.kind, _starter().name_of(use.kind, use.target))
        record = retarget(record, use.kind, {use.target: target})
    return project.put(record), record.id


def with_starter_icons(project: Project) -> Project:
    """With those that it lacks."""
    for icon in _starter().pictures.values():
        if icon.role == "icon" and icon.id not in project.pictures:
            project, path = with_file(project, icon.art_path, _starter().assets[icon.art_path])
            project = project.put(icon.evolve(art_path=path))
    return project


def with_file(project: Project, path: str, content: bytes) -> tuple[Project, str]:
    """Under another name, if the project has a file of its own there."""
    if project.assets.get(path) != content and path.lower() in map(str.lower, project.assets):
        path = unique_path(path, "starter")
    return project.evolve(assets=project.assets.set(path, content)), path


def bare_project(name: str) -> Project:
    """The starter's party and database, for maps and tiles that come from elsewhere."""
    project = starter_project(name).with_settings(start=None)
    project = project.evolve(maps=FrozenMap(), tilesets=FrozenMap(), events=FrozenMap(), switches=FrozenMap())
    project = project.evolve(prefabs=FrozenMap())
    return project.evolve(assets={path: project.assets[path] for path in targets(project, Kind.ASSET)})


def blank_project(name: str) -> Project:
    """The starter's art and party, with one unpainted map."""
    game_map = _blank_map()
    project = starter_project(name).evolve(maps=FrozenMap(), switches=FrozenMap()).put(game_map)
    return project.with_settings(start=Start(map=game_map.id, position=OrderedPair(10, 7)))
