"""The properties that nearly all of a game's maps have, and that its code may expect of a new one."""

from collections import Counter
from collections.abc import Sequence

from editor.document.edits.repointing import with_own_iid
from engine.model.frozen import FrozenMap
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.values import PropertyValue
from engine.storage.spelling import file_name

_NEARLY_ALL = 0.75
# These say where an infinite map began in its file.
_NEVER_SHARED = ("first column", "first row")


class UsualProperties:
    def __init__(self, project: Project, model: Map | None) -> None:
        """The `model` gives its values, where they are of a kind that maps share."""
        everything = list(project.maps.values())
        maps = [each for each in everything if each.file_stem] or everything
        enough = max(_NEARLY_ALL * len(maps), 1 if any(each.file_stem for each in maps) else 2)
        classes = Counter(each.category for each in maps)
        self.category = next((name for name, count in classes.items() if count >= enough), "")
        self._values: dict[str, PropertyValue | None] = {}  # None stands for the map's own name
        for name, count in sorted(Counter(name for each in maps for name in each.properties).items()):
            if count >= enough and name not in _NEVER_SHARED:
                self._values[name] = _usual_value(
                    name, [each for each in maps if name in each.properties], model
                )

    def __bool__(self) -> bool:
        return bool(self._values or self.category)

    def values(self, map_name: str) -> dict[str, PropertyValue]:
        """For a map of this name."""
        return {name: file_name(map_name) if value is None else value for name, value in self._values.items()}

    def given_to(self, game_map: Map) -> Map:
        """With these properties, and the class that nearly all have."""
        properties = FrozenMap(self.values(game_map.name))
        return with_own_iid(game_map.evolve(category=self.category, properties=properties))


def _usual_value(name: str, maps: Sequence[Map], model: Map | None) -> PropertyValue | None:
    """None if it repeats the map's name. One that differs on most maps, such as a title, is blank."""
    if 2 * sum(each.properties[name] in (each.file_stem, each.name) for each in maps) > len(maps):
        return None
    counts = Counter(each.properties[name] for each in maps)
    commonest = counts.most_common(1)[0][0]
    if len(counts) > 1 and 2 * len(counts) > len(maps) and isinstance(commonest, str | int | float):
        return type(commonest)()
    return model.properties.get(name, commonest) if model else commonest
