"""Editors that offer a list to choose from."""

import re
from collections.abc import Sequence
from enum import Enum
from typing import Any, get_args

from PyQt6.QtWidgets import QInputDialog, QWidget

from editor.render.overlays.passability import level_colour
from editor.ui.common.choices import Option, choice_box, fill_box
from editor.ui.common.pictures import swatch
from editor.ui.forms.field import MIXED, FieldEditor, Spec, agree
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

    def __init__(self, spec: Spec, *beside: QWidget) -> None:
        super().__init__(spec)
        self._options: list[Option] = []
        self.values: Sequence[Any] = ()
        self.box = choice_box()
        self.box.activated.connect(self._chosen)
        self.hold(self.box, *beside)

    def options(self) -> list[Option]:
        shape = self.spec.shape
        among = shape.note(Among)
        every = list(shape.base) if shape.is_a(Enum) else get_args(shape.base)
        values = STRAIGHT if shape.hinted(Hint.FACING) else among.values if among else every
        unset = [Option("Unchanged", None)] if shape.optional else []
        return unset + [Option(self.describe(value), value) for value in values]

    def describe(self, value: Any) -> str:
        words = str(value).replace("_", " ").capitalize()
        return getattr(value, "label", re.sub(r" [hm]p$", lambda points: points[0].upper(), words))

    def show_values(self, values: Sequence[Any]) -> None:
        self.values = values
        self._options = self.options()
        current = next((n for n, option in enumerate(self._options) if option.value == values[0]), -1)
        self.box.setPlaceholderText(
            MIXED if not agree(values) else self.describe(values[0]) if current < 0 else ""
        )
        fill_box(self.box, self._options, current if agree(values) else -1)

    def _chosen(self, index: int) -> None:
        value = self._options[index].value
        if callable(value):
            self.show_values(self.values)
            value()
        else:
            self.set(value)


class MoveRulesField(ChoiceField):
    def options(self) -> list[Option]:
        return [Option(self.describe(name), name) for name in MOVE_RULES]

    def describe(self, value: Any) -> str:
        plugin, _, name = value.rpartition(".")
        return super().describe(name) + f" ({plugin}{', not installed' * (value not in MOVE_RULES)})" * bool(
            plugin
        )


class LevelField(ChoiceField):
    """A passability or a travel power, by the project's names for them."""

    def options(self) -> list[Option]:
        settings = self.workspace.project.settings
        numbers = {level.value for level in settings.levels} | {
            value for value in self.values if value is not None
        }
        return [
            *(
                [Option((self.spec.shape.note(NoneMeans) or NoneMeans("Not set")).text, None)]
                if self.spec.shape.optional
                else []
            ),
            *(
                Option(settings.level_name(number), number, swatch(level_colour(settings.levels, number)))
                for number in sorted(numbers)
                if number <= self._highest()
            ),
            Option("Another number…", self._ask),
        ]

    def _highest(self) -> int:
        return SOLID if self.spec.shape.hinted(Hint.PASSABILITY) else MAX_TRAVEL_POWER

    def _ask(self) -> None:
        highest = self._highest()
        number, accepted = QInputDialog.getInt(
            self, self.spec.title, f"0 to {highest}", self.values[0] or 0, 0, highest
        )
        if accepted:
            self.set(number)


class EndingField(ChoiceField):
    """What a playtest must reach: nothing, any ending, or one of the game's by its heading."""

    def options(self) -> list[Option]:
        project = self.workspace.project
        holders: list[Holder] = [*project.events.values()]
        for game_map in project.maps.values():
            holders += [*game_map.actors, *game_map.events]
        commands = (c for holder in holders for page in holder.pages for c in every_command(page.script))
        headings = sorted({command.name for command in commands if isinstance(command, Ending)} - {""})
        named = [Option(f"“{in_brief(heading, project)}”", heading) for heading in headings]
        return [Option("None needed", None), Option("Any ending", ""), *named]

    def describe(self, value: Any) -> str:
        return f"“{value}” (since reworded or deleted)"
