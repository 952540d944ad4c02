"""Chooses the ids of what an import reads."""

from pathlib import Path

from editor.files import real_path
from engine.model.ids import fixed_id, fixed_suffix, new_id


class Naming:
    """Everything is new. Others know a file again, or give the same ids at each reading."""

    updates = False  # whether a file that was imported before takes the place of what it gave

    def __init__(self) -> None:
        self.known: set[str] = set()  # ids that were handed out although the project has them, to update

    def map_id(self, file: Path, name: str) -> str:
        """It is asked for before the map's tilesets are."""
        return new_id(name)

    def exported_map_id(self, own_id: str) -> str:
        """For a map that an export of ours wrote with this id."""
        return own_id

    def tileset_id(self, file: Path | None, name: str, image: Path | None) -> str:
        """There is no file for one that is embedded."""
        return new_id(name)

    def template_id(self, file: Path) -> str:
        """The same at each import, so that maps which come in later share the template."""
        return fixed_id(file.stem, str(real_path(file)))

    def rule_list_id(self, file: Path) -> str:
        """The same at each import, so that a later one updates the list."""
        return fixed_id(file.stem, str(real_path(file)))

    def art_path(self, file: Path, colour_key: str | None) -> str | None:
        """None leaves it to the import, which keeps like images once."""
        return None

    def known_as(self, key: str) -> str:
        """The id to use in place of one that follows from a file."""
        return key


def part_id(map_id: str, kind: str, number: int | str) -> str:
    """Of the layer or object that has this number in the map's file."""
    return f"{kind}-{number}-{fixed_suffix(map_id)}"


class PartIds:
    """Hands out the ids of a map's layers, or of its objects, in the order of its file."""

    def __init__(self, naming: Naming, map_id: str, kind: str) -> None:
        self._naming, self._map_id, self._kind = naming, map_id, kind
        self._seen = {0}
        self.taken: list[str] = []

    def take(self, number: int) -> str:
        """One with no number, or with that of another, is known by its place."""
        is_own = number not in self._seen and 0 < number < 1 << 32
        self._seen.add(number)
        key = part_id(self._map_id, self._kind, number if is_own else f"at-{len(self.taken)}")
        self.taken.append(self._naming.known_as(key))
        return self.taken[-1]
