"""How battles look. None of it changes who wins."""

from typing import Annotated, Literal

from pydantic import Field

from engine.model.fields import Kind, Ref
from engine.model.frozen import Record

AnimationRef = Annotated[str, Ref(Kind.ANIMATION)]
AttackAnimationRef = Annotated[str, Ref(Kind.ANIMATION, none_means="The usual attack")]
PosesRef = Annotated[str, Ref(Kind.PICTURE, none_means="Their sprite", roles=("poses",))]

# The poses of a sheet, down its first three columns, then its next three, and then its last three.
POSES = (
    *("waiting", "ready", "chanting", "guarding", "hurt", "dodging"),
    *("thrusting", "swinging", "shooting", "using_a_skill", "casting", "using_an_item"),
    *("fleeing", "cheering", "weak", "ill", "asleep", "fallen"),
)
POSE_COLUMNS, POSE_ROWS, POSE_FRAMES = 9, 6, 3


class BattleLook(Record):
    """The settings that all battles share."""

    view: Literal["from_the_front", "from_the_side"] = Field(
        default="from_the_front",
        title="Seen",
        description="From the side, the party stands at the right, facing the enemies.",
    )
    attack_animation: AnimationRef | None = Field(
        default=None, title="Usual attack", description="For bare hands, and for whatever has no animation."
    )
    shows_enemy_hp: bool = Field(default=True, title="Enemies' HP", description="A bar under each enemy.")
