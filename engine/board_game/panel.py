"""A board game's panel: whose turn it is, the coin, the dice and the steps that are left."""

from engine.board_game.pieces import piece_name, player_of
from engine.scene.draw import Hotspot, Rect
from engine.scene.hotspots import CONFIRM, draw_key_cap
from engine.scene.hud import GREY, SHADOW, WIDTH, Hud
from engine.state.board_game import TOSS_TICKS, Turn
from engine.state.hints import USUAL_HINTS

PANEL = Rect(0, 0, WIDTH, 32)
_DIE, _IVORY, _GOLD = 20, "#f4f0e0", "#f0c020"
# For each face, which of a die's nine places have a pip.
_PIPS = ("4", "26", "246", "0268", "02468", "023568")


def draw_turn(hud: Hud, turn: Turn, viewer: int) -> None:
    term, name = hud.voice.term, piece_name(hud.transaction, turn.piece)
    hud.pin("top")
    hud.window(PANEL)
    if turn.phase == "won":
        hud.text(term("wins", name=name), WIDTH // 2, 9, hud.skin.accent, align="middle", room=WIDTH - 16)
    elif turn.phase == "seating":
        hud.text(term("waiting_for_host"), WIDTH // 2, 9, align="middle", room=WIDTH - 16)
    elif turn.phase == "toss":
        spins = hud.tick < turn.since + TOSS_TICKS
        _draw_coin(hud, (18, 12, 4, 12)[hud.tick // 4 % 4] if spins else 18)
        hud.text(term("coin_toss") if spins else term("goes_first", name=name), 40, 9, room=WIDTH - 48)
    else:
        _draw_play(hud, turn, name, viewer)


def _draw_play(hud: Hud, turn: Turn, name: str, viewer: int) -> None:
    transaction, term, settings = hud.transaction, hud.voice.term, hud.project.settings.board
    seats = transaction.seats
    player = player_of(turn, seats, turn.piece)
    who = ""
    if player is None:
        who = term("by_computer")
    elif any(not seat.absent for seat in seats[1:]):
        other = term("by_guest", amount=player + 1) if player else term("by_host")
        who = term("by_you") if player == viewer else other
    hud.text(term("whose_turn", name=name), 8, 3 if who else 9, hud.skin.accent, room=112)
    hud.text(who, 8, 15, GREY, room=112)
    faces = turn.dice or (0,) * settings.dice
    sides = max(piece.sides for piece in settings.pieces[turn.piece : turn.piece + 1] or settings.pieces)
    for number, face in enumerate(faces):
        tumbling = (hud.tick // 3 + number) % sides + 1
        left = WIDTH // 2 - len(faces) * (_DIE + 2) // 2 + number * (_DIE + 2)
        _draw_die(hud, left, tumbling if turn.phase == "rolling" else face)
    if turn.phase == "move":
        hud.text(term("points_left", amount=turn.points), WIDTH - 8, 3, align="right", room=116)
    if player == viewer and turn.phase in ("roll", "move"):
        draw = _draw_button if hud.hints.points else _draw_hint
        draw(hud, rolls=turn.phase == "roll")


def _draw_hint(hud: Hud, rolls: bool) -> None:
    """The usual key has terms of its own, in which a translator can name it."""
    text = hud.voice.term("roll_hint" if rolls else "end_turn_hint", name=hud.hints.ok)
    if hud.hints.ok == USUAL_HINTS.ok:
        text = hud.voice.term("roll_help" if rolls else "move_help")
    hud.text(text, WIDTH - 8, 9 if rolls else 15, None if rolls else GREY, align="right", room=116)


def _draw_button(hud: Hud, rolls: bool) -> None:
    """A click anywhere rolls."""
    label = hud.voice.term("roll_button" if rolls else "end_turn_button")
    width = min(116, hud.measure(label) + 12)
    rect = Rect(WIDTH - 6 - width, 8 if rolls else 15, width, 15)
    draw_key_cap(hud, rect)
    hud.text(label, rect.x + width // 2, rect.y + 1, hud.skin.accent, align="middle", room=width - 4)
    if not hud.transaction.seats[hud.seat].busy:
        area = hud.screen if rolls else hud.placed(rect._replace(y=0, height=PANEL.height))
        hud.hotspots.append(Hotspot(area, CONFIRM))


def _draw_die(hud: Hud, left: int, face: int) -> None:
    """0 is one that has not been rolled."""
    hud.box(Rect(left + 1, 6, _DIE - 2, _DIE), _IVORY)
    hud.box(Rect(left, 7, _DIE, _DIE - 2), _IVORY)
    if 1 <= face <= len(_PIPS):
        for place in map(int, _PIPS[face - 1]):
            hud.box(Rect(left + 3 + place % 3 * 5, 9 + place // 3 * 5, 4, 4), SHADOW)
    else:
        hud.text(str(face or "?"), left + _DIE // 2, 9, SHADOW, align="middle", shadow=False)


def _draw_coin(hud: Hud, width: int) -> None:
    for part, height in ((9, 8), (7, 14), (4, 18)):
        half = max(1, width * part // 18)
        hud.box(Rect(20 - half, 16 - height // 2, 2 * half, height), _GOLD)
