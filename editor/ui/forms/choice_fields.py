"""Editors that offer a list to choose from."""

import re
from collections.abc import Container, Iterable, Sequence
from enum import Enum
from typing import Any, get_args

from PyQt6.QtWidgets import QComboBox, QInputDialog, QWidget

from editor.ui.forms.field import MIXED, FieldEditor, FieldSpec, agree
from editor.ui.widgets.combo_box import ListOption, choice_box, fill_box, index_of, level_options
from engine.commands.dialogue import in_brief
from engine.commands.endings import Ending
from engine.model.fields import Among, Hint, NoneMeans
from engine.model.geometry import STRAIGHT
from engine.model.limits import MAX_TRAVEL_POWER, SOLID
from engine.model.scripts import every_command
from engine.rules.entities.movement import MOVE_RULES
from engine.rules.events.addresses import Holder


class ChoiceField(FieldEditor):
    """For enumerations and literals. Others give their own `options`."""

    def __init__(self, spec: FieldSpec, *beside: QWidget) -> None:
        super().__init__(spec)
        self._options: list[ListOption] = []
        self.values: Sequence[Any] = ()
        self.box = self.make_box()
        self.box.activated.connect(self._chosen)
        self.lay_out_row(self.box, *beside)

    def make_box(self) -> QComboBox:
        return choice_box(self.spec.title)

    def options(self) -> list[ListOption]:
        shape = self.spec.shape
        values: Iterable[Any] = get_args(shape.base)
        if shape.hinted(Hint.FACING):
            values = STRAIGHT
        elif among := shape.note(Among):
            values = among.values
        elif shape.is_a(Enum):
            values = shape.base
        unset = self._unset((shape.note(NoneMeans) or NoneMeans("Unchanged")).text)
        return unset + [ListOption(self.describe(value), value) for value in values]

    def _unset(self, text: str) -> list[ListOption]:
        return [ListOption(text, None)] if self.spec.shape.optional else []

    def describe(self, value: Any) -> str:
        """A value in words, also one that is not among the options."""
        words = str(value).replace("_", " ").capitalize()
        return getattr(value, "label", re.sub(r" [hm]p$", lambda points: points[0].upper(), words))

    def show_values(self, values: Sequence[Any]) -> None:
        self.values = values
        self._options = self.options()
        current, placeholder = index_of(self._options, values[0]), ""
        if not agree(values):
            current, placeholder = -1, MIXED
        elif current < 0:
            placeholder = self.describe(values[0])
        self.box.setPlaceholderText(placeholder)
        fill_box(self.box, self._options, current)

    def _chosen(self, index: int) -> None:
        value = self._options[index].value
        if callable(value):
            self.show_values(self.values)
            value()
        else:
            self.set(value)


def plugin_name_in_words(name: str, installed: Container[str]) -> str:
    """As "Slides on ice (weather)" for "weather.slides_on_ice"."""
    plugin, _, own = name.rpartition(".")
    words = own.replace("_", " ").capitalize()
    if not plugin:
        return words
    return f"{words} ({plugin})" if name in installed else f"{words} ({plugin}, not installed)"


class MoveRulesField(ChoiceField):
    def options(self) -> list[ListOption]:
        return [ListOption(self.describe(name), name) for name in MOVE_RULES]

    def describe(self, value: Any) -> str:
        return plugin_name_in_words(value, MOVE_RULES)


class LevelField(ChoiceField):
    """A passability or a travel power, by the project's names for them."""

    def options(self) -> list[ListOption]:
        levels = level_options(self.session.project.settings, self.values)
        unset = self._unset((self.spec.shape.note(NoneMeans) or NoneMeans("Not set")).text)
        allowed = [level for level in levels if level.value <= self._highest()]
        return [*unset, *allowed, ListOption("Another number…", self._ask)]

    def _highest(self) -> int:
        return SOLID if self.spec.shape.hinted(Hint.PASSABILITY) else MAX_TRAVEL_POWER

    def _ask(self) -> None:
        most, title = self._highest(), self.spec.title
        number, accepted = QInputDialog.getInt(self, title, f"0 to {most}", self.values[0] or 0, 0, most)
        if accepted:
            self.set(number)


class EndingField(ChoiceField):
    """What a playtest must reach: nothing, any ending, or one of the game's by its heading."""

    def options(self) -> list[ListOption]:
        project = self.session.project
        holders: list[Holder] = [*project.events.values(), *project.troops.values()]
        for game_map in project.maps.values():
            holders += [*game_map.actors, *game_map.events]
        commands = (c for holder in holders for page in holder.pages for c in every_command(page.script))
        headings = sorted({command.name for command in commands if isinstance(command, Ending)} - {""})
        named = [ListOption(f"“{in_brief(heading, project)}”", heading) for heading in headings]
        return [ListOption("None needed", None), ListOption("Any ending", ""), *named]

    def describe(self, value: Any) -> str:
        return f"“{value}” (since reworded or deleted)"
