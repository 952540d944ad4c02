"""Whether rules are applied while drawing, and what they have done in the stroke that is under way."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pydantic import BaseModel, ConfigDict

from editor.session.remembered import RememberedState
from engine.model.maps import Map
from engine.model.project import Project

if TYPE_CHECKING:
    from editor.painting.automapping.drawing import StrokeSoFar


class _Choices(BaseModel):
    model_config = ConfigDict(defer_build=True)

    while_drawing: bool = False


class Automapping(RememberedState[_Choices]):
    key, model = "automapping", _Choices
    _so_far: "StrokeSoFar | None" = None

    @property
    def is_on(self) -> bool:
        return bool(self.session.project.rule_lists) and self.value.while_drawing

    def turn(self, on: bool) -> None:
        self.value.while_drawing = on
        self.changed()

    def follower(self, goes_on: bool = False) -> Callable[[Project, Map, Map], Map]:
        """A function from a map before and after an edit to the map with its rules applied there.

        It may run on any thread. With `goes_on`, the edit is the next move of the stroke that it last saw.
        """
        if not self.is_on:
            return lambda project, before, after: after
        from editor.painting.automapping.drawing import StrokeSoFar, automapped_move  # few games need it

        so_far = self._so_far if goes_on and self._so_far else StrokeSoFar()

        def follow(project: Project, before: Map, after: Map) -> Map:
            self._so_far = None
            try:
                after, self._so_far = automapped_move(project, before, after, so_far)
            except ValueError:  # broken rules are listed as problems, and must not stop the brush
                return after
            return after

        return follow
