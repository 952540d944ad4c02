"""Runs the playback's game in a widget, which keeps its time, and shares it with any guests."""

import sys
from dataclasses import replace
from functools import partial

from PyQt6.QtCore import QDeadlineTimer, QObject, QTimer

from editor.session.asserts import not_none
from editor.ui.playtest.guests import Guests
from editor.ui.playtest.state import GameChange, Playback
from editor.ui.widgets.pyqt import single_shot, untyped
from engine.player.qt.widget import GameWidget
from engine.player.system import SystemLacksError
from engine.session.player_options import PlayerOptions
from engine.session.playtesting.debugger import Halted
from engine.storage.collector import Freezer, hold_full_collections

_READOUT_MS = 120
# Seconds that a busy thread may keep the interpreter. A frame has to ask for it back many times.
_USUAL_SWITCH, _QUICK_SWITCH = sys.getswitchinterval(), 0.0003


class GameClock(QObject):
    def __init__(self, playback: Playback, game: GameWidget) -> None:
        super().__init__(untyped(game))
        self._playback, self._game = playback, game
        self._speed = 1.0
        session = playback.session
        self.guests = Guests(session.notify)
        self._readout = single_shot(self, partial(session.notices.announce, GameChange.READOUT))
        self._readout_due = QDeadlineTimer(0)
        session.notices.subscribe(self._attach, GameChange.RUN)
        session.notices.subscribe(self._keep_pace, Playback)
        session.notices.subscribe(self._show_moment, GameChange.MOMENT)
        playback.tick_wanted.connect(game.tick)
        playback.player_wanted.connect(self._add_player)
        game.ticked.connect(playback.after_tick)
        game.crashed.connect(self._crashed)
        self._options = PlayerOptions()  # they go from one playtest to the next
        game.speaker.noticed.connect(session.notify)

    def _attach(self) -> None:
        if run := self._playback.run:
            playing = self.guests.session_for(run)
            playing.on_quit = partial(self._playback.halt, Halted("The game was quit"))
            # The pane has its own choice of language.
            kept = replace(self._options.value, language=None, language_chosen=False, full_screen=False)
            playing.options = self._options = PlayerOptions(kept)
            self._speed = -1  # so that the pace is set anew
            self._game.play(playing)
        else:
            self.guests.dismiss()
            self._game.stop()
            Freezer.collect_hidden()

    def _add_player(self) -> None:
        session = self._playback.session
        try:
            self.guests.add_player(not_none(self._playback.run), self._game)
        except SystemLacksError as error:
            session.prompts.show_error("No player can be added.", error)
            return
        self._attach()
        self._playback.changed()
        session.notify("The new player's window is opening. Your edits reach it too.")

    def _keep_pace(self) -> None:
        speed = 0 if self._playback.paused or self._playback.held else self._playback.speed
        if speed != self._speed:
            self._speed = speed
            self._game.set_speed(speed)
        is_running = bool(speed and self._playback.run)
        hold_full_collections(is_running)
        sys.setswitchinterval(_QUICK_SWITCH if is_running else _USUAL_SWITCH)

    def _show_moment(self) -> None:
        if not (self._playback.run and self._playback.ticks_every_frame):  # else the next frame shows it
            self._game.update()
        if self._playback.paused or not self._playback.run:
            self.guests.share()
            self._readout.stop()
            self._playback.session.notices.announce(GameChange.READOUT)
        elif self._readout_due.hasExpired():
            # Right after a frame there is the most time until the next.
            self._readout_due.setRemainingTime(_READOUT_MS)
            self._readout.start(0)
        elif not self._readout.isActive():
            self._readout.start(2 * _READOUT_MS)  # in case no tick follows

    def _crashed(self, message: str) -> None:
        run = self._playback.run
        if run and not (run.halted and run.halted.reason == message):
            run.halted = Halted(message, is_fault=True)
            QTimer.singleShot(0, self._playback.pause)  # not while painting
