"""Where dialogue shows, how it looks and how it sounds."""

from typing import Annotated, Literal

from pydantic import Field

from engine.model.fields import Hint, Kind, Ref, SoundRef, unless
from engine.model.frozen import Record
from engine.model.ids import Name
from engine.model.typesetting import LINE_STEP

BoxPlace = Literal["automatic", "top", "middle", "bottom"]
BoxBackground = Literal["window", "dim", "none"]
Across = Literal["left", "middle", "right"]
USUAL_LINES, MOST_LINES = 3, 8


class BoxStyle(Record):
    place: BoxPlace = Field(
        default="automatic", description="Automatic is at the bottom, unless the box would hide the party."
    )
    background: BoxBackground = Field(default="window", description="What is behind the words.")
    bust: Annotated[str, Ref(Kind.PICTURE, roles=("picture", "portrait", "enemy"))] | None = Field(
        default=None, description="A large picture of the speaker, which stands on the box."
    )
    bust_side: Annotated[Across, unless("bust", None)] = Field(
        default="left", title="Bust at", description="Where the bust stands."
    )


class QuestionStyle(BoxStyle):
    choices_side: Across = Field(default="right", title="Choices at", description="Where the choices show.")
    choices_background: BoxBackground = Field(
        default="window", title="Behind choices", description="What is behind the choices."
    )


USUAL_BOX, USUAL_QUESTION = BoxStyle.model_construct(), QuestionStyle.model_construct()  # spares a launch
_BOX = Field(description="The place and background of the dialogue box, and a bust."), Hint.FOLDED
StyledBox = Annotated[BoxStyle, *_BOX]
StyledQuestion = Annotated[QuestionStyle, *_BOX]


class SpeakerSound(Record):
    speaker: Name = Field(default="", description="The name as you write it above their lines.")
    sound: Annotated[str, Ref(Kind.SOUND, none_means="Silence", roles=("effect",))] | None = Field(
        default=None, description="Plays as their letters appear."
    )


class DialogueSettings(Record):
    lines: int = Field(
        default=USUAL_LINES, ge=USUAL_LINES, le=MOST_LINES, description="How many the dialogue box holds."
    )
    portrait_size: int = Field(
        default=40,
        ge=24,
        le=112,
        description="In pixels of a 320 by 240 screen. It is never taller than the box allows.",
    )
    avoids_the_party: bool = Field(
        default=True, description="A box whose place is Automatic goes to the top rather than hide the party."
    )
    letter_sound: SoundRef | None = Field(default=None, description="Plays as letters appear.")
    speakers: tuple[SpeakerSound, ...] = Field(
        default=(), title="Speakers with a sound of their own", description="In place of the letter sound."
    )

    @property
    def portrait_side(self) -> int:
        """As it is drawn."""
        return min(self.portrait_size, self.lines * LINE_STEP - 2)

    @property
    def portrait_room(self) -> int:
        """What a portrait takes of a line's width."""
        return self.portrait_side + 6
