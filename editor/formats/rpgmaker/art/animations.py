"""Animations, by their numbers."""

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import Table
from engine.model.animations import Animation


class Animations:
    def __init__(self, conversion: Conversion) -> None:
        self._conversion = conversion

    def animation(self, number: int) -> str | None:
        """Its id. None if there is no such row, for which the original shows nothing."""
        if self._conversion.game.name_of(Table.ANIMATIONS, number) is None:
            return None
        key = self._conversion.ids.of(Table.ANIMATIONS, number)
        self._conversion.add(Animation(id=key, name=self._conversion.ids.name(Table.ANIMATIONS, number)))
        return key
