"""Which tint the canvas shows."""

from editor.session.session import FeatureState


class TintPreview(FeatureState):
    colour: str | None = None
    _shown_by: object = None

    def show(self, owner: object, colour: str | None) -> None:
        """None ends the preview, unless another owner has taken it over."""
        if colour is None and owner is not self._shown_by:
            return
        self._shown_by = owner if colour else None
        if colour != self.colour:
            self.colour = colour
            self.changed()
