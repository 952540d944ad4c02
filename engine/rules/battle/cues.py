"""What the screen makes of a battle: which animation a beat plays, and what a victory has brought."""

from collections.abc import Sequence

from engine.model.animations import Animation
from engine.model.items import Role
from engine.model.project import Project
from engine.state.battle import PARTY, Beat, Order
from engine.state.battle_cues import ActionCue, Spoils
from engine.state.entities import Party, ticks_in
from engine.state.transaction import Transaction

WIND_UP_TICKS = 14  # from the start of a beat to that of its animation


def cue_first(beats: list[Beat], first: int, order: Order) -> None:
    """Gives the beat that announces the order its cue, from the later ones that tell what came of it.

    The targets are on the side of the first of them, so a counter or a drain does not make the user one.
    """
    beat = beats[first]
    told = [each.about for each in beats[first + 1 :] if each.about is not None]
    targets = dict.fromkeys(who for who in told if beat.fighters[who].side == beat.fighters[told[0]].side)
    cue = ActionCue(order.action, order.what, tuple(targets))
    beats[first] = Beat(beat.text, beat.fighters, beat.about, beat.change, beat.sound, beat.term, cue)


def animation_of(transaction: Transaction, seat: int, beat: Beat) -> Animation | None:
    """As the database now has it."""
    project, cue = transaction.project, beat.cue
    if cue is None or beat.about is None or not project.animations:
        return None
    if cue.action != "attack":
        used = (project.abilities if cue.action == "ability" else project.items).get(cue.what or "")
        return project.animations.get((used and used.effect.animation) or "")
    user = beat.fighters[beat.about]
    if user.side == PARTY:
        members = (each for each in transaction.party(seat).members if each.id == user.record)
        own = _of_weapons(project, [key for member in members for key in member.equipment])
    else:
        own = [project.enemies[user.record].animation] if user.record in project.enemies else []
    choices = (*own, project.settings.battle_look.attack_animation)
    return next((project.animations[key] for key in choices if key and key in project.animations), None)


def _of_weapons(project: Project, equipment: Sequence[str]) -> list[str | None]:
    worn = (project.items[key] for key in equipment if key in project.items)
    return [item.animation for item in worn if item.role is Role.WEAPON]


def ticks_for(animation: Animation | None) -> int:
    """How long its beat must show."""
    return WIND_UP_TICKS + ticks_in(animation.seconds) + 1 if animation else 0


def play_due_sounds(transaction: Transaction, seat: int, animation: Animation, since: int) -> None:
    """So many ticks after its beat began."""
    for part in animation.sounds:
        if WIND_UP_TICKS + ticks_in(part.starts) == since:
            transaction.seats.play_sound(seat, part.sound)


def spoils_since(transaction: Transaction, before: Party, experience: int) -> Spoils:
    """What the party has now, and did not have before it was rewarded."""
    after = transaction.party(before.seat)
    items = tuple(key for key, count in after.items.items() for _ in range(count - before.items.get(key, 0)))
    return Spoils(experience, after.gold - before.gold, items, before.members, transaction.tick)
