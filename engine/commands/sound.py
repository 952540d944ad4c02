"""Commands that change what is heard."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from engine.commands.base import EventCommand, Next, Pause, no_effects, waits_if_told
from engine.commands.context import ScriptContext
from engine.model import fields
from engine.model.fields import Kind, Ref, only_if
from engine.model.media import PLAIN_MIX, Balance, Mix, Pitch, Volume
from engine.model.project import Project
from engine.model.tagged import register
from engine.state import tuning
from engine.state.copying import changed
from engine.state.entities import ticks_in
from engine.state.sound import SoundChoice

_Change = Literal["play", "silence", "as_the_map_has_it", "remember", "resume"]
_IF_PLAYED = only_if("change", "play")
_Fade = Annotated[fields.Seconds, fields.unless("change", "remember")]
_Lasts = Annotated[bool, only_if("change", "play", "silence", "resume")]


def _volume() -> Any:
    return Field(default=100, description="How much of the sound's own volume.")


def _pitch() -> Any:
    return Field(default=100, description="Above 100 it is higher and quicker.")


def _pan() -> Any:
    return Field(default=0, description="-100 is all to the left, and 100 all to the right.")


def _what_to_do() -> Any:
    return Field(default="play", description="Resume goes on from where Remember noted it.")


def _fade() -> Any:
    return Field(default=0, title="Fade", description="The old fades out meanwhile, and the new in.")


def _lasts() -> Any:
    return Field(default=False, title="On every map", description="It goes on whatever the next maps have.")


def mix_words(mix: Mix) -> str:
    """For the end of a summary line. Empty for the plain mix."""
    changed = (name for name in ("volume", "pitch", "pan") if getattr(mix, name) != getattr(PLAIN_MIX, name))
    return "".join(f", {name} {getattr(mix, name)}" for name in changed)


def _summary(command: "PlayMusic | PlayAmbience", name: str, sound: str, project: Project) -> str:
    mix = Mix(command.volume, command.pitch, command.pan)
    words = {
        "play": f"Play the {name} {project.name_of(Kind.SOUND, sound)}{mix_words(mix)}",
        "silence": f"Stop the {name}",
        "as_the_map_has_it": f"Play the map's {name}",
        "remember": f"Remember the {name}",
        "resume": f"Resume the remembered {name}",
    }[command.change]
    if command.seconds and command.change != "remember":
        words += f", fading over {command.seconds:g} s"
    return words


def _run(
    command: "PlayMusic | PlayAmbience", name: tuning.ChannelName, sound: str, context: ScriptContext
) -> None:
    transaction, seat = context.transaction, context.seat
    if command.change == "play":
        context.require(Kind.SOUND, sound)
    fade, bookmark, choice = ticks_in(command.seconds), None, None
    if command.change == "remember":
        tuning.keep_in_tune(transaction, seat)  # the party may have come to this map in this very tick
        bookmark = tuning.bookmark_of(getattr(transaction.seats[seat].sound, name), transaction.tick)
        tuning.change_channel(transaction, seat, name, remembered=bookmark)
        return
    if command.change == "resume":
        if (bookmark := getattr(transaction.seats[seat].sound, name).remembered) is None:
            return
        choice, fade = bookmark.choice, fade or tuning.RESUME_TICKS
    elif command.change == "play":
        choice = SoundChoice(sound, Mix(command.volume, command.pitch, command.pan))
    elif command.change == "silence":
        choice = tuning.NO_SOUND
    if name == "music" and not context.parallel and (battle := transaction.seats[seat].battle):
        transaction.seats.change(seat, battle=changed(battle, music=choice))
    elif name == "music" and tuning.interrupting_music(transaction, seat):
        tuning.change_channel(transaction, seat, name, aboard=choice)
    else:
        tuning.choose(transaction, seat, name, choice, lasts=command.lasts and choice is not None)
    tuning.tune(transaction, seat, name, fade, bookmark)


@register
class PlayMusic(EventCommand):
    """Changes the music, until the party comes to a map that does not keep it."""

    kind, title, group = "play_music", "Music", "Sound"
    icon = "mdi6.music"
    declared_effects = no_effects
    also = "play stop bgm song fadeout save replay"

    change: _Change = _what_to_do()
    music: Annotated[fields.MusicRef, _IF_PLAYED] = Field(default="", description="It loops.")
    volume: Annotated[Volume, _IF_PLAYED] = _volume()
    pitch: Annotated[Pitch, _IF_PLAYED, fields.Hint.RARE] = _pitch()
    pan: Annotated[Balance, _IF_PLAYED, fields.Hint.RARE] = _pan()
    seconds: _Fade = _fade()
    lasts: _Lasts = _lasts()

    def summary(self, project: Project) -> str:
        return _summary(self, "music", self.music, project)

    def run(self, context: ScriptContext) -> None:
        _run(self, "music", self.music, context)


@register
class PlayAmbience(EventCommand):
    """Changes what loops behind the music, such as rain, until a map comes that does not keep it."""

    kind, title, group = "play_ambience", "Ambience", "Sound"
    icon = "mdi6.weather-windy"
    declared_effects = no_effects
    also = "play stop bgs background rain wind fadeout"

    change: _Change = _what_to_do()
    ambience: Annotated[fields.AmbienceRef, _IF_PLAYED] = Field(default="", description="It loops.")
    volume: Annotated[Volume, _IF_PLAYED] = _volume()
    pitch: Annotated[Pitch, _IF_PLAYED, fields.Hint.RARE] = _pitch()
    pan: Annotated[Balance, _IF_PLAYED, fields.Hint.RARE] = _pan()
    seconds: _Fade = _fade()
    lasts: _Lasts = _lasts()

    def summary(self, project: Project) -> str:
        return _summary(self, "ambience", self.ambience, project)

    def run(self, context: ScriptContext) -> None:
        _run(self, "ambience", self.ambience, context)


@register
class PlaySound(EventCommand):
    """Plays a sound once. The music waits for a fanfare, and then goes on."""

    kind, title, group = "play_sound", "Sound", "Sound"
    icon = "mdi6.volume-high"
    declared_effects = no_effects
    declared_wait = waits_if_told
    also = "play effect se me fanfare jingle"

    sound: fields.SoundRef = Field(default="", description="An effect or a fanfare.")
    volume: Volume = _volume()
    pitch: Pitch = _pitch()
    pan: Balance = _pan()
    wait: bool = Field(default=False, title="Wait for it", description="The next command runs once it ends.")

    def summary(self, project: Project) -> str:
        mix = Mix(self.volume, self.pitch, self.pan)
        return f"Play the sound {project.name_of(Kind.SOUND, self.sound)}{mix_words(mix)}"

    def run(self, context: ScriptContext) -> Next:
        context.require(Kind.SOUND, self.sound)
        choice = SoundChoice(self.sound, Mix(self.volume, self.pitch, self.pan))
        tuning.play_once(context.transaction, context.seat, choice)
        ticks = self.ticks_to_wait(context.project)
        return Pause(ticks) if ticks else None

    def ticks_to_wait(self, project: Project) -> int:
        """Before the next command runs."""
        choice = SoundChoice(self.sound, Mix(pitch=self.pitch))
        return tuning.ticks_to_play(project, choice) if self.wait else 0


@register
class StopSounds(EventCommand):
    """Cuts off every effect and fanfare that is playing. Music and ambience go on."""

    kind, title, group = "stop_sounds", "Stop sounds", "Sound"
    icon = "mdi6.volume-off"
    declared_effects = no_effects
    also = "se me silence"

    def run(self, context: ScriptContext) -> None:
        seats, tick = context.transaction.seats, context.transaction.tick
        seats.change(context.seat, stage=seats[context.seat].stage.with_cue("", tick))


_OCCASIONS = {"battle": "battle music", "victory": "victory sound", "defeat": "defeat sound"}
_IF_REPLACED = only_if("change", "another")


@register
class ReplaceMusic(EventCommand):
    """Changes what plays from now on in battles, after them, at a game over or aboard a vehicle."""

    kind, title, group = "replace_music", "Battle or vehicle music", "Sound"
    icon = "mdi6.music-note-plus"
    declared_effects = no_effects
    also = "change bgm me victory defeat game over boat ship"

    occasion: Literal["battle", "victory", "defeat", "game_over", "vehicle"] = Field(
        default="battle", title="For", description="A troop that has its own music keeps it."
    )
    vehicle: Annotated[fields.VehicleRef, only_if("occasion", "vehicle")] = Field(
        default="", description="Which one."
    )
    change: Literal["another", "none", "the_usual"] = Field(
        default="another", title="Plays", description="The usual is what the database has."
    )
    sound: Annotated[str, Ref(Kind.SOUND, roles=("music", "fanfare", "effect")), _IF_REPLACED] = Field(
        default="", description="It loops in a battle and aboard, and else plays once."
    )
    volume: Annotated[Volume, _IF_REPLACED] = _volume()
    pitch: Annotated[Pitch, _IF_REPLACED, fields.Hint.RARE] = _pitch()
    pan: Annotated[Balance, _IF_REPLACED, fields.Hint.RARE] = _pan()

    def summary(self, project: Project) -> str:
        what = _OCCASIONS.get(self.occasion, "game over sound")
        if self.occasion == "vehicle":
            what = f"music of {project.name_of(Kind.VEHICLE, self.vehicle)}"
        mix = Mix(self.volume, self.pitch, self.pan)
        to = {"none": "none", "the_usual": "the usual"}.get(self.change)
        return f"Change the {what} to {to or project.name_of(Kind.SOUND, self.sound) + mix_words(mix)}"

    def run(self, context: ScriptContext) -> None:
        transaction, occasion = context.transaction, str(self.occasion)
        if self.occasion == "vehicle":
            context.require(Kind.VEHICLE, occasion := self.vehicle)
        sound = transaction.seats[context.seat].sound
        replaced = sound.replaced.without(occasion)
        if self.change == "another":
            context.require(Kind.SOUND, self.sound)
            replaced = replaced.set(occasion, SoundChoice(self.sound, Mix(self.volume, self.pitch, self.pan)))
        elif self.change == "none":
            replaced = replaced.set(occasion, tuning.NO_SOUND)
        transaction.seats.change(context.seat, sound=replace(sound, replaced=replaced))
        tuning.retune(transaction, context.seat)
