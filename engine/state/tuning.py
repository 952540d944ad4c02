"""Keeps a seat's tracks in line with what it should hear: starts, fades, pauses and resumes them."""

import math
from dataclasses import replace
from typing import Literal

from engine.model.maps import Map
from engine.model.media import PLAIN_MIX, Mix
from engine.model.project import Project
from engine.model.sound_headers import sound_length
from engine.state.entities import TICKS_PER_SECOND, ticks_in
from engine.state.game import GameState, Seat
from engine.state.rides import ridden
from engine.state.sound import Bookmark, Channel, Circumstances, SoundChoice, SoundState, Track
from engine.state.stage import Cue, Tween
from engine.state.title import shows_the_title
from engine.state.transaction import Transaction

ChannelName = Literal["music", "ambience"]
CHANNELS: tuple[ChannelName, ...] = ("music", "ambience")
NO_SOUND = SoundChoice("")
RESUME_TICKS = TICKS_PER_SECOND // 2  # what goes on from its middle fades in
_BATTLE_PHASES = ("battle", "won", "lost", "fled")
_OPENING_SOUNDS = {"won": "victory", "lost": "defeat", "game_over": "game_over"}  # by phase


def _phase(seat: Seat) -> str:
    if seat.battle:
        return (seat.battle.settled and seat.battle.outcome) or "battle"
    if seat.menus and seat.menus[0].name in ("title", "game_over", "ending"):
        return seat.menus[0].name
    return "title_event" if seat.threads and shows_the_title(seat) else "map"


def _circumstances(transaction: Transaction, number: int) -> Circumstances:
    seat, party = transaction.seats[number], transaction.party(number)
    stage, vehicle = seat.stage, party.ride.vehicle if party.ride else ""
    return _phase(seat), party.map_id, vehicle, stage.music, stage.cues[-1].number if stage.cues else -1


def keep_in_tune(transaction: Transaction, number: int) -> None:
    """For the end of each tick. It does nothing unless the circumstances have changed."""
    if _circumstances(transaction, number) != transaction.seats[number].sound.tuned_to:
        retune(transaction, number)


def retune(transaction: Transaction, number: int) -> None:
    """Starts whatever should sound and does not, as after an edit."""
    project, seat = transaction.project, transaction.seats[number]
    was, phase = seat.sound.tuned_to[0], _phase(seat)
    if was and was != phase and phase in _OPENING_SOUNDS:
        play_once(transaction, number, usual_or_replaced(project, seat, _OPENING_SOUNDS[phase]))
    _follow_cues(transaction, number)
    if seat.sound.music.aboard and not transaction.party(number).ride:
        change_channel(transaction, number, "music", aboard=None)
    for name in CHANNELS:
        channel: Channel = getattr(transaction.seats[number].sound, name)
        if was == "map" and phase in _BATTLE_PHASES:
            change_channel(transaction, number, name, interrupted=bookmark_of(channel, transaction.tick))
        elif was in _BATTLE_PHASES and phase not in _BATTLE_PHASES:
            change_channel(transaction, number, name, interrupted=None)
            if name == "ambience" or project.settings.sounds.music_resumes:
                tune(transaction, number, name, RESUME_TICKS, channel.interrupted)
        fade = ticks_in(project.settings.sounds.music_fade) if was == phase == "map" else 0
        tune(transaction, number, name, fade)
    _change(transaction, number, tuned_to=_circumstances(transaction, number))


def with_music_of(old: GameState, fresh: GameState) -> GameState:
    """A new game in which the host's music plays on until it is tuned, as the title's may be it."""
    sound = SoundState(music=Channel(old.seats[0].sound.music.track))
    return replace(fresh, seats=(replace(fresh.seats[0], sound=sound), *fresh.seats[1:]))


def play_once(transaction: Transaction, number: int, choice: SoundChoice) -> None:
    """As `Seats.play_sound`, but with a volume, pitch and pan."""
    if choice.sound:
        stage = transaction.seats[number].stage
        transaction.seats.change(number, stage=stage.with_cue(choice.sound, transaction.tick, choice.mix))


def _change(transaction: Transaction, number: int, **changes: object) -> None:
    sound: SoundState = replace(transaction.seats[number].sound, **changes)  # type: ignore[arg-type]
    transaction.seats.change(number, sound=sound)


def change_channel(transaction: Transaction, number: int, name: ChannelName, **changes: object) -> None:
    """Sets fields of that seat's music or ambience."""
    _change(transaction, number, **{name: replace(getattr(transaction.seats[number].sound, name), **changes)})


def usual_or_replaced(project: Project, seat: Seat, occasion: str) -> SoundChoice:
    """For "battle", "victory", "defeat", "game_over" or the id of a vehicle."""
    if occasion in seat.sound.replaced:
        return seat.sound.replaced[occasion]
    if occasion in project.vehicles:
        return SoundChoice(project.vehicles[occasion].music or "")
    settings = project.settings
    usual = settings.battle_music if occasion == "battle" else getattr(settings.sounds, occasion, None)
    return SoundChoice(usual or "")


def _of_the_map(game_map: Map | None, name: ChannelName, channel: Channel) -> SoundChoice:
    if game_map is None:
        return NO_SOUND
    if channel.kept and getattr(game_map, f"keeps_{name}"):
        return channel.kept
    return SoundChoice(getattr(game_map, name) or "", Mix(getattr(game_map, f"{name}_volume")))


def leave_map(transaction: Transaction, number: int, old: str, new: Map) -> None:
    """What a command has chosen ends with its map, unless it lasts or the next map keeps it."""
    for name in CHANNELS:
        channel: Channel = getattr(transaction.seats[number].sound, name)
        kept = None
        if getattr(new, f"keeps_{name}"):
            kept = _of_the_map(transaction.project.maps.get(old), name, channel)
        elif not channel.lasts and getattr(transaction.seats[number].stage, name) is not None:
            choose(transaction, number, name, None)
        if kept != channel.kept:
            change_channel(transaction, number, name, kept=kept)


def choose(
    transaction: Transaction, number: int, name: ChannelName, choice: SoundChoice | None, lasts: bool = False
) -> None:
    """In place of the map's own, to which None goes back. It is heard once the channel is tuned."""
    transaction.seats.change_stage(number, **{name: choice.sound if choice else None})
    change_channel(transaction, number, name, mix=choice.mix if choice else PLAIN_MIX, lasts=lasts)


def interrupting_music(transaction: Transaction, number: int) -> SoundChoice | None:
    """That of the party's vehicle, if it has any and the game lets it take the place of a command's."""
    project = transaction.project
    vehicle = project.settings.sounds.vehicles_interrupt and ridden(project, transaction.party(number))
    if vehicle and (music := usual_or_replaced(project, transaction.seats[number], vehicle.id)).sound:
        return music
    return None


def _wanted(transaction: Transaction, number: int, name: ChannelName) -> SoundChoice:
    project, seat, party = transaction.project, transaction.seats[number], transaction.party(number)
    phase, channel = _phase(seat), getattr(seat.sound, name)
    if name == "ambience" and phase != "map":
        return NO_SOUND
    if phase == "title":
        return SoundChoice(project.settings.title_music or "")
    if seat.battle:
        if seat.battle.settled:
            return NO_SOUND
        if seat.battle.music:
            return seat.battle.music
        troop = project.troops.get(seat.battle.troop)
        return (
            SoundChoice(troop.music) if troop and troop.music else usual_or_replaced(project, seat, "battle")
        )
    if name == "music" and phase == "map" and (own := interrupting_music(transaction, number)):
        return channel.aboard or own
    if (chosen := getattr(seat.stage, name)) is not None:
        return SoundChoice(chosen, channel.mix)
    if phase == "title_event":
        return SoundChoice(project.settings.title_music or "")
    vehicle = ridden(project, party)
    if name == "music" and vehicle and (aboard := usual_or_replaced(project, seat, vehicle.id)).sound:
        return aboard
    return _of_the_map(project.maps.get(party.map_id), name, channel)


def bookmark_of(channel: Channel, tick: int) -> Bookmark:
    """What it plays at that tick, which may be nothing, and how far that has got."""
    return (
        Bookmark(channel.track.choice, channel.track.position(tick)) if channel.track else Bookmark(NO_SOUND)
    )


def pitch_of(project: Project, choice: SoundChoice) -> int:
    """With that of its sound, which must exist."""
    return project.sounds[choice.sound].pitch_with(choice.mix)


def _is_same_file(project: Project, track: Track | None, choice: SoundChoice) -> bool:
    playing, wanted = (
        project.sounds.get(track.choice.sound if track else ""),
        project.sounds.get(choice.sound),
    )
    return bool(playing and wanted and playing.path == wanted.path)


def tune(
    transaction: Transaction, number: int, name: ChannelName, fade: int, bookmark: Bookmark | None = None
) -> None:
    """Has the channel play what it should, over `fade` ticks. A file that is playing already goes on.

    If that is the bookmark's sound, it starts from there. With a bookmark for another, nothing is done.
    """
    project, tick, sound = transaction.project, transaction.tick, transaction.seats[number].sound
    channel: Channel = getattr(sound, name)
    wanted, old, fading = _wanted(transaction, number, name), channel.track, channel.fading
    if bookmark and bookmark.choice.sound != wanted.sound:
        return
    if fading and fading.has_faded(tick):
        fading = None
    going_on = next((each for each in (old, fading) if _is_same_file(project, each, wanted)), None)
    if old and old is not going_on:
        is_heard = fade and old.since <= tick
        fading = replace(old, level=old.level.towards((0,), tick, fade)) if is_heard else None
    elif going_on is fading:
        fading = None
    track = None
    if going_on:
        track = _carried_on(going_on, wanted, pitch_of(project, wanted), tick, fade)
    elif wanted.sound in project.sounds:
        since = max(tick, sound.fanfare_ends) if name == "music" else tick
        level = Tween((0,), (wanted.mix.volume**2,), since, fade)
        track = Track(wanted, pitch_of(project, wanted), level, since, bookmark.position if bookmark else 0)
    if (track, fading) != (channel.track, channel.fading):
        change_channel(transaction, number, name, track=track, fading=fading)


def _carried_on(track: Track, wanted: SoundChoice, pitch: int, tick: int, fade: int) -> Track:
    level = (wanted.mix.volume**2,)
    if track.level.end != level:
        track = replace(track, level=track.level.towards(level, max(tick, track.since), fade))
    if track.pitch != pitch:
        track = replace(track, pitch=pitch, since=max(tick, track.since), skipped=track.position(tick))
    return replace(track, choice=wanted)


def ticks_to_play(project: Project, choice: SoundChoice) -> int:
    """Once through. 0 for a sound that is missing or damaged."""
    sound = project.sounds.get(choice.sound)
    length = sound_length(project.assets.get(sound.path, b"")) if sound else None
    return math.ceil(length.seconds * TICKS_PER_SECOND * 100 / pitch_of(project, choice)) if length else 0


def _follow_cues(transaction: Transaction, number: int) -> None:
    """A fanfare holds the music up until it ends or is stopped."""
    for cue in transaction.seats[number].stage.cues:
        sound = transaction.project.sounds.get(cue.sound)
        if cue.tick == transaction.tick and (not cue.sound or (sound and sound.role == "fanfare")):
            _play_fanfare(transaction, number, cue)


def _play_fanfare(transaction: Transaction, number: int, cue: Cue) -> None:
    project, tick, sound = transaction.project, transaction.tick, transaction.seats[number].sound
    choice, fanfare = SoundChoice(cue.sound, cue.mix), None
    if cue.sound:
        fanfare = Track(choice, pitch_of(project, choice), Tween.still(cue.mix.volume**2), tick)
    elif sound.fanfare_ends <= tick:
        return
    ends = tick + ticks_to_play(project, choice)
    _change(transaction, number, fanfare=fanfare, fanfare_ends=ends)
    if music := sound.music.track:
        position = music.position(tick)
        level = Tween((0,), music.level.end, ends, RESUME_TICKS if position else 0)
        music = replace(music, since=ends, skipped=position, level=level)
    change_channel(transaction, number, "music", track=music, fading=None)
