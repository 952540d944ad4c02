"""Free shapes, pictures and texts on a map's object layers."""

from typing import Annotated, Literal

from pydantic import Field

from engine.model.fields import AssetRef, Colour, Hint, Overridden, TemplateRef, only_if, template_field
from engine.model.free_shapes import FreeShape
from engine.model.frozen import Record
from engine.model.geometry import ORIGIN
from engine.model.ids import Name
from engine.model.tiles import PixelOffset, PixelSize, TileChoice


class ImagePart(Record):
    art_path: AssetRef
    origin: PixelOffset = ORIGIN
    size: PixelSize


class ObjectText(Record):
    """What a text object says, and how that is set in its box."""

    words: Annotated[str, Hint.LINES] = Field(default="", description="What it says.")
    font: Name = Field(
        default="",
        description="The name of a font. Unless it is one of the game's, players see the usual one.",
    )
    size: int = Field(default=16, ge=1, le=1024, description="The height of its letters, in pixels.")
    colour: Colour = Field(default="#000000", description="Of its letters.")
    wrap: bool = Field(default=False, description="Long lines break at the edge of its box.")
    across: Literal["left", "centre", "right", "justify"] = Field(
        default="left", description="Where each line lies in the box."
    )
    down: Literal["top", "centre", "bottom"] = Field(
        default="top", description="Where the text lies in the box."
    )
    bold: bool = Field(default=False, description="Thicker letters.")
    italic: Annotated[bool, Hint.RARE] = Field(default=False, description="Slanted, in the editor only.")
    underline: Annotated[bool, Hint.RARE] = Field(default=False, description="A line under the letters.")
    strikeout: Annotated[bool, Hint.RARE] = Field(default=False, description="A line through the letters.")
    kerning: Annotated[bool, Hint.RARE] = Field(
        default=True, description="Pairs such as AV move closer, in the editor only."
    )


_Share = Annotated[float, only_if("mode", "fit_inside", "cover", "own_size", "own_size_cropped")]
_Border = Annotated[int, only_if("mode", "keep_borders"), Field(ge=0, le=4096, description="In pixels.")]


class PictureFit(Record):
    """How an object's picture fills its box."""

    mode: Literal[
        "stretch", "fit_inside", "cover", "repeat", "own_size", "own_size_cropped", "keep_borders"
    ] = Field(default="stretch", title="Fills it by", description="Keep borders repeats only the middle.")
    across: _Share = Field(default=0.5, ge=0, le=1, description="0 holds it to the left, and 1 to the right.")
    down: _Share = Field(default=0.5, ge=0, le=1, description="0 holds it to the top, and 1 to the bottom.")
    top: _Border = 0
    right: _Border = 0
    bottom: _Border = 0
    left: _Border = 0


STRETCHED = PictureFit.model_construct()


class MapObject(FreeShape):
    """Its place counts from its layer's offset. A picture, which is a tile or an image, fills its box."""

    layer: Annotated[str | None, Hint.HIDDEN] = None  # the id of an object layer
    tile: Annotated[TileChoice | None, Hint.HIDDEN] = None
    image: Annotated[ImagePart | None, Hint.HIDDEN] = None
    flip: Annotated[int, Hint.HIDDEN] = Field(default=0, ge=0, le=7)
    text: Annotated[ObjectText, only_if("shape", "text")] = Field(
        default=ObjectText.model_construct(), description="Its words, and how they look."
    )
    fit: Annotated[PictureFit, Hint.FOLDED, only_if("has_picture", True)] = Field(
        default=STRETCHED, title="Picture", description="How its tile or image fills its box."
    )
    template: TemplateRef = template_field()
    overridden: Overridden = ()

    @property
    def label(self) -> str:
        """Most objects need no name, and go by their class or their shape."""
        kind = "tile object" if self.tile else self.shape.replace("polyline", "line")
        return self.name if self.name.strip() else self.category or kind

    @property
    def has_picture(self) -> bool:
        return bool(self.tile or self.image)

    @property
    def has_art(self) -> bool:
        """Whether it is more than an outline: a picture or a text."""
        return bool(self.tile or self.image or self.shape == "text")
