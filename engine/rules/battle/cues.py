"""What the screen makes of a battle: a beat's animations and sound, and what a victory has brought."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from engine.model.animations import Animation
from engine.model.items import Aim, Effect, Item, Role
from engine.model.project import Project
from engine.rules.battle.figures import attack_of
from engine.state.battle import PARTY, Beat, Fighter, Order
from engine.state.battle_cues import ActionCue, Spoils
from engine.state.entities import Party, ticks_in
from engine.state.transaction import Transaction

WIND_UP_TICKS = 14  # from the start of a beat to that of its animation
CRUMBLE_TICKS = 130
_APART = 12  # ticks between the animations of one beat
_STRUCK = ("hurt", "hurt_badly", "unharmed", "missed", "evades", "healed", "restored", "loses", "unaffected")


class AnimationPlay(NamedTuple):
    """One playing of an animation on some fighters."""

    animation: Animation
    targets: tuple[int, ...]
    starts: int  # in ticks from the start of its beat
    is_mirrored: bool = False


def cue_first(beats: list[Beat], first: int, order: Order) -> None:
    """Gives the beat that announces the order its cue, from the later ones that tell what came of it.

    The targets are on the side of the first of them, so a counter or a drain does not make the user one.
    """
    beat = beats[first]
    told = [each.about for each in beats[first + 1 :] if each.about is not None]
    targets = dict.fromkeys(who for who in told if beat.fighters[who].side == beat.fighters[told[0]].side)
    cue = ActionCue(order.action, order.what, tuple(targets))
    beats[first] = Beat(beat.text, beat.fighters, beat.about, beat.change, beat.sound, beat.term, cue)


def effect_cued(project: Project, cue: ActionCue) -> Effect | None:
    """That of the ability or item, as the database now has it. None for a plain attack."""
    used = (project.abilities if cue.action == "ability" else project.items).get(cue.what or "")
    return used.effect if used else None


def weapons_of(transaction: Transaction, seat: int, fighter: Fighter) -> list[Item]:
    """Those that a member holds."""
    if fighter.side != PARTY:
        return []
    items, members = transaction.project.items, transaction.party(seat).members
    worn = (key for member in members if member.id == fighter.record for key in member.equipment)
    return [items[key] for key in worn if key in items and items[key].role is Role.WEAPON]


def _attack_animations(transaction: Transaction, seat: int, user: Fighter) -> list[Animation]:
    project = transaction.project
    keys = [weapon.animation for weapon in weapons_of(transaction, seat, user)]
    if user.side != PARTY and user.record in project.enemies:
        keys = [project.enemies[user.record].animation]
    for choices in (keys, [project.settings.battle_look.attack_animation]):
        if found := [project.animations[key] for key in choices if key and key in project.animations]:
            return found
    return []


def plays_of(transaction: Transaction, seat: int, beats: Sequence[Beat]) -> list[AnimationPlay]:
    """Of the first beat, as the database now has them: one for each time that its action strikes.

    A second weapon adds its own to each, mirrored.
    """
    project, beat, cue = transaction.project, beats[0], beats[0].cue
    if cue is None or beat.about is None or not project.animations:
        return []
    user = beat.fighters[beat.about]
    effect = attack_of(project, user) if cue.action == "attack" else effect_cued(project, cue)
    if effect is None:
        return []
    if own := project.animations.get(effect.animation or ""):
        animations = [own]
    elif cue.action == "attack" or effect.attack_animation:
        animations = _attack_animations(transaction, seat, user)
    else:
        return []
    plays: list[AnimationPlay] = []
    for targets in _strikes(beats, effect, cue.targets or (beat.about,)):
        for hand, animation in enumerate(animations):
            plays.append(
                AnimationPlay(animation, targets, WIND_UP_TICKS + _APART * len(plays), hand % 2 == 1)
            )
    return plays


def _strikes(beats: Sequence[Beat], effect: Effect, targets: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Whom each of its repeats reached, by the beats that follow."""
    if effect.repeats == 1:
        return [targets]
    later = takewhile(lambda beat: beat.cue is None, beats[1:])
    struck = [b.about for b in later if b.about is not None and b.about in targets and b.term in _STRUCK]
    if effect.aim is Aim.RANDOM_FOE:
        return [(who,) for who in struck[: effect.repeats]] or [targets]
    again = (tuple(who for who in targets if struck.count(who) > n) for n in range(1, effect.repeats))
    return [targets, *filter(None, again)]


def collapse_of(project: Project, fighter: Fighter) -> str:
    """As `Enemy.collapse`. Members stay."""
    if fighter.side == PARTY:
        return "stays"
    return project.enemies[fighter.record].collapse if fighter.record in project.enemies else "fades"


def ticks_for(project: Project, beat: Beat, plays: Sequence[AnimationPlay]) -> int:
    """For how long the beat must show, if all is to be seen."""
    if beat.term == "falls" and beat.about is not None:
        return CRUMBLE_TICKS * (collapse_of(project, beat.fighters[beat.about]) == "crumbles")
    return max((play.starts + ticks_in(play.animation.seconds) + 1 for play in plays), default=0)


def play_due_sounds(transaction: Transaction, seat: int, plays: Sequence[AnimationPlay], since: int) -> None:
    """So many ticks after their beat began."""
    for play in plays:
        for part in play.animation.sounds:
            if play.starts + ticks_in(part.starts) == since:
                transaction.seats.play_sound(seat, part.sound, part.mix)


def sound_of(project: Project, beat: Beat) -> str | None:
    """What is heard as it begins."""
    sounds, fighter = project.settings.battle_look.sounds, None
    if beat.about is not None:
        fighter = beat.fighters[beat.about]
    by_term = {"missed": sounds.miss, "evades": sounds.evade, "reflects": sounds.reflect, "fled": sounds.flee}
    by_term["escapes"] = sounds.flee
    if fighter and fighter.side == PARTY:
        by_term |= {
            "hurt": sounds.member_hurt,
            "hurt_badly": sounds.member_hurt,
            "falls": sounds.member_falls,
        }
    elif fighter:
        falls = {"fades": sounds.enemy_falls, "crumbles": sounds.boss_falls or sounds.enemy_falls}
        by_term |= {"attacks": sounds.enemy_attacks, "falls": falls.get(collapse_of(project, fighter))}
    return by_term.get(beat.term) or beat.sound


def spoils_since(transaction: Transaction, before: Party, experience: int) -> Spoils:
    """What the party has now, and did not have before it was rewarded."""
    after = transaction.party(before.seat)
    items = tuple(key for key, count in after.items.items() for _ in range(count - before.items.get(key, 0)))
    return Spoils(experience, after.gold - before.gold, items, before.members, transaction.tick)
