"""How battles look. None of it changes who wins."""

from typing import Annotated, Any, Literal

from pydantic import Field

from engine.model.fields import Hint, Kind, Ref, SoundRef, Unit, only_if
from engine.model.frozen import Record

AnimationRef = Annotated[str, Ref(Kind.ANIMATION)]
AttackAnimationRef = Annotated[str, Ref(Kind.ANIMATION, none_means="The usual attack")]
PosesRef = Annotated[str, Ref(Kind.PICTURE, none_means="Their sprite", roles=("poses",))]
WeaponArtRef = Annotated[str, Ref(Kind.PICTURE, roles=("weapon",))]
AttackPose = Literal["swinging", "thrusting", "shooting"]
ActionPose = Literal["automatic", "attacking", "using_a_skill", "casting", "using_an_item"]
StatusPose = Literal["automatic", "unchanged", "ill", "weak", "asleep", "fallen"]
Hue = Annotated[int, Field(ge=-360, le=360), Unit("°")]
HUE_HELP = "Turns its colours round the colour wheel: 120 makes red green."
USUAL_ART_WIDTH = 320

# The poses of a sheet, down its first three columns, then its next three, and then its last three.
POSES = (
    *("waiting", "ready", "chanting", "guarding", "hurt", "dodging"),
    *("thrusting", "swinging", "shooting", "using_a_skill", "casting", "using_an_item"),
    *("fleeing", "cheering", "weak", "ill", "asleep", "fallen"),
)
POSE_COLUMNS, POSE_ROWS, POSE_FRAMES = 9, 6, 3


def _plays(when: str) -> Any:
    return Field(default=None, description=f"Plays when {when}.")


class BattleSounds(Record):
    """More than the system sounds have."""

    enemy_attacks: SoundRef | None = _plays("an enemy makes a plain attack")
    member_hurt: SoundRef | None = _plays("a member is hurt, in place of the usual hit")
    enemy_falls: SoundRef | None = _plays("an enemy falls")
    boss_falls: SoundRef | None = _plays("an enemy crumbles")
    member_falls: SoundRef | None = _plays("a member falls")
    miss: SoundRef | None = _plays("someone misses")
    evade: SoundRef | None = _plays("someone evades")
    reflect: SoundRef | None = _plays("magic is reflected")
    flee: SoundRef | None = _plays("the party or one fighter gets away")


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
    art_width: int = Field(
        default=USUAL_ART_WIDTH,
        ge=USUAL_ART_WIDTH,
        le=3840,
        title="Art drawn for",
        description="The screen width that enemies and poses were drawn for. RPG Maker's is 816.",
    )
    bare_hands: Annotated[AttackPose, only_if("view", "from_the_side")] = Field(
        default="thrusting", description="The pose in which a member with no weapon attacks."
    )
    mirrors_animations: Annotated[bool, only_if("view", "from_the_side")] = Field(
        default=True,
        title="Mirror on the party",
        description="Animations that play on a member have their left and right swapped.",
    )
    keeps_tint: bool = Field(
        default=False, title="Keep the map's tint", description="A battle at dusk is coloured as the map is."
    )
    sounds: Annotated[BattleSounds, Hint.FOLDED] = Field(
        default=BattleSounds.model_construct(), description="For misses, falls and the like."
    )
