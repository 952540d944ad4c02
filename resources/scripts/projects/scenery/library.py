"""The project that holds the three kinds of scenery. It has no map, and nobody opens it."""

from functools import cache

from editor.document.edits.value_edits import put_values
from engine.model.project import Project
from engine.model.settings import Settings
from engine.model.tiles import Tileset
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.scenery import cave, countryside, town

_KINDS = {"Countryside": countryside, "Cave": cave, "Town": town}


@cache
def scenery() -> Project:
    project = Project(settings=Settings(name="Scenery"))
    for name, kind in _KINDS.items():
        title = f"{name} values"
        values = Tileset(id=fixed_id("tileset", title), name=title, holds_values=True, fit_to_cell=True)
        project = put_values(project, values, *kind.VALUES)
        for draft in kind.drafts(values.id):
            project = draft.put_in(project)
    return project
