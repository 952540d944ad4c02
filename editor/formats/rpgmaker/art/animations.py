"""Animations, by their numbers."""

from functools import cached_property
from typing import Any

from editor.formats.rpgmaker.art.cells import MOST_FRAMES, TICKS_PER_FRAME, seconds_of, sheet_frames
from editor.formats.rpgmaker.art.documents import AnimationData
from editor.formats.rpgmaker.art.likenesses import nearest_animation
from editor.formats.rpgmaker.art.naming import record_id, within
from editor.formats.rpgmaker.art.pictures import GameArt
from editor.formats.rpgmaker.art.sounds import Sounds
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import AudioData, Table
from editor.shipped_projects import of_starter, starter_project
from engine.model.animations import (
    MAX_ANIMATION_PARTS,
    Animation,
    AnimationFlash,
    AnimationSound,
    SheetFrames,
)
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.project import Project

_OVERLAY = OrderedPair(96, 96)
_OVERLAYS = (
    *("Poison", "Blind", "Silence", "Rage", "Confusion"),
    *("Charm", "Sleep", "Paralysis", "Curse", "Fear"),
)
_PLACES = {0: "the_head", 1: "the_middle", 3: "the_screen"}
_FLASHES = {1: "the_target", 2: "the_screen"}
_HIDES_THE_TARGET, _ON_THE_SCREEN = 3, 2


def _flash(start: float, ticks: float, colour: list[float], covers: Any) -> AnimationFlash:
    red, green, blue, strength = (within(part, 0, 255) for part in (*colour, 0, 0, 0, 0)[:4])
    return AnimationFlash(
        starts=seconds_of(start),
        seconds=seconds_of(ticks),
        covers=covers,
        colour=f"#{red:02x}{green:02x}{blue:02x}",
        strength=round(strength / 2.55),
    )


class Animations:
    def __init__(self, conversion: Conversion) -> None:
        self._conversion = conversion
        self._art = conversion.shared(GameArt)
        self._has_borrowed = False
        self._file = conversion.game.data_file(Table.ANIMATIONS.file_name)

    @cached_property
    def _rows(self) -> dict[int, AnimationData]:
        return self._conversion.game.rows(Table.ANIMATIONS, AnimationData)

    @cached_property
    def _starter(self) -> Project:
        return starter_project("")

    def animation(self, number: int) -> str | None:
        """Its id. None if there is no such row, for which the original shows nothing."""
        if (data := self._rows.get(number)) is None:
            return None
        ids = self._conversion.ids
        key = ids.of(Table.ANIMATIONS, number)
        if (Animation, key) not in self._conversion.records:
            name = ids.name(Table.ANIMATIONS, number)
            fields = self._of_effect(data) if data.frames is None else self._of_cells(data, name)
            for sort in ("frames", "flashes", "sounds"):
                if len(fields.get(sort, ())) > MAX_ANIMATION_PARTS:
                    fields[sort] = fields[sort][:MAX_ANIMATION_PARTS]
                    self._note(f"“{name}” keeps only its first {MAX_ANIMATION_PARTS} {sort}.")
            self._conversion.add(Animation(id=key, name=name, **fields))
        return key

    def _of_cells(self, data: AnimationData, name: str) -> dict[str, Any]:
        length = len(data.frames or ())
        if length > MOST_FRAMES:
            self._note(f"“{name}” keeps only its first {MOST_FRAMES} frames.")
        timings = [timing for timing in data.timings if 0 <= timing.frame < length]
        if any(timing.flash_scope == _HIDES_THE_TARGET for timing in timings):
            self._note(f"“{name}” does not hide its target.")
        flashes = [
            _flash(
                each.frame * TICKS_PER_FRAME, each.flash_duration * TICKS_PER_FRAME, each.flash_color, covers
            )
            for each in timings
            if (covers := _FLASHES.get(each.flash_scope))
        ]
        return {
            "at": _PLACES.get(data.position, "the_feet"),
            "cell_width": self._art.screen.tile,
            "frames": sheet_frames(self._art, data),
            "flashes": flashes,
            "sounds": self._sounds([(each.frame * TICKS_PER_FRAME, each.se) for each in timings]),
        }

    def _of_effect(self, data: AnimationData) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "flashes": [
                _flash(each.frame, each.duration, each.color, "the_target") for each in data.flash_timings
            ],
            "sounds": self._sounds([(each.frame, each.se) for each in data.sound_timings]),
        }
        if not data.effect_name:
            return fields
        like = self._starter.animations[of_starter(Kind.ANIMATION, nearest_animation(data)).id]
        if not self._has_borrowed:
            self._has_borrowed = True
            self._note(
                "Effekseer effects cannot be played. Each got our nearest, with its own sounds and flashes."
            )
        return fields | {
            "at": "the_screen" if data.display_type == _ON_THE_SCREEN else like.at,
            "cell_width": like.cell_width,
            "frames": [part.evolve(picture=self._borrowed(part.picture)) for part in like.frames],
            "particles": like.particles,
        }

    def _borrowed(self, picture_id: str) -> str:
        """The id of a copy of the starter's sheet."""
        sheet = self._starter.pictures[picture_id]
        path = self._conversion.add_file(sheet.name, self._starter.assets[sheet.art_path], "animations")
        key = record_id(self._conversion, "effect-sheet", sheet.name)
        self._conversion.add(sheet.evolve(id=key, art_path=path))
        return key

    def _sounds(self, timings: list[tuple[float, AudioData | None]]) -> list[AnimationSound]:
        sounds, parts = self._conversion.shared(Sounds), []
        for tick, audio in timings:
            if audio and audio.volume > 0 and (played := sounds.mixed("effect", audio)):
                key, mix = played
                parts.append(
                    AnimationSound(
                        starts=seconds_of(tick), sound=key, volume=mix.volume, pitch=mix.pitch, pan=mix.pan
                    )
                )
        return parts

    def _note(self, text: str) -> None:
        self._conversion.report.note(self._file, text)

    def overlay(self, number: int) -> str | None:
        """What loops over a member who has a state, by the state's overlay. None in a view from the front."""
        art = self._art
        if not (1 <= number <= len(_OVERLAYS) and art.screen.opt_side_view):
            return None
        frames = SheetFrames(
            picture=art.whole("system", "States", "animation", OrderedPair(768, 960), _OVERLAY) or "",
            frame_size=_OVERLAY,
            first=8 * (number - 1) + 1,
            count=8,
            seconds=1.067,
            offset=OrderedPair(0, -_OVERLAY.y // 2),
        )
        name = f"{_OVERLAYS[number - 1]} overlay"
        key = self._conversion.ids.made("overlay", number)
        self._conversion.add(Animation(id=key, name=name, at="the_feet", cell_width=48, frames=(frames,)))
        return key
