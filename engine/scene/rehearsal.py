"""What a command would put on screen, without a game around it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine.commands.base import EventCommand
from engine.commands.context import ScriptContext
from engine.commands.pictures import ChangePicture, HidePicture, ShowPicture
from engine.model.frozen import FrozenMap
from engine.model.project import Project
from engine.model.scripts import Command
from engine.rules.dialogue import read_on
from engine.rules.entities.population import parties_alone
from engine.scene.compose import screen_size
from engine.scene.draw import DrawList, Rect
from engine.scene.hud import HEIGHT, LINE_STEP, PADDING, WIDTH, Hud
from engine.scene.interface import draw_interface
from engine.scene.pictures import draw_picture
from engine.state.entities import TICKS_PER_SECOND, ticks_in
from engine.state.game import Input, Seat
from engine.state.screens import Prompt
from engine.state.threads import NOWHERE
from engine.state.transaction import Transaction

_MOST_PAGES = 50


def _run(project: Project, command: EventCommand) -> Transaction | None:
    project = project.swap(hud=FrozenMap()) if project.hud else project  # it would only be in the way
    transaction = Transaction(project, parties_alone(project))
    failed = transaction.attempt(command.run, ScriptContext(transaction, 0, NOWHERE))
    return None if failed else transaction


def _drawn(transaction: Transaction, seat: Seat, scale: int) -> DrawList:
    hud = Hud(transaction, 0, Rect(0, 0, WIDTH * scale, HEIGHT * scale))
    draw_interface(hud, seat)
    return DrawList(hud.screen, hud.items)


def _stills(prompt: Prompt | None) -> Iterator[Prompt]:
    """Each page typed out, or each screenful of a text that rolls."""
    if prompt and (scroll := prompt.scroll):
        for height in range(HEIGHT, max(HEIGHT + 1, scroll.distance - LINE_STEP), HEIGHT - LINE_STEP):
            yield replace(prompt, scroll=replace(scroll, moved=(height - PADDING) * TICKS_PER_SECOND))
        return
    while prompt:
        yield prompt.typed_out()
        prompt = prompt.at_next_page()


def rehearse(project: Project, command: EventCommand, scale: int = 1) -> list[DrawList]:
    """Each page, fully typed out, as a new game's party would see it. Empty if the command cannot run yet."""
    if (transaction := _run(project, command)) is None:
        return []
    seat = transaction.seats[0]
    seats = [seat] if seat.menus else []
    for _, still in zip(range(_MOST_PAGES), _stills(seat.prompt), strict=False):
        seats.append(replace(seat, prompt=still, menus=still.menus_due))
    return [_drawn(transaction, shown, scale) for shown in seats]


def rehearse_in_time(project: Project, command: EventCommand, scale: int = 1) -> Iterator[DrawList]:
    """A picture for each tick of its dialogue, with a player who presses the key after a second."""
    transaction, waited = _run(project, command), 0
    while transaction and (prompt := transaction.seats[0].prompt) and not transaction.seats[0].menus:
        yield _drawn(transaction, transaction.seats[0], scale)
        waited = waited + 1 if prompt.waits_for_a_key else 0
        read_on(transaction, 0, prompt, Input(action=waited >= TICKS_PER_SECOND))
        waited %= TICKS_PER_SECOND


def rehearse_pictures(project: Project, commands: Iterable[Command]) -> DrawList | None:
    """The pictures that these leave showing once all have come to rest, or None if there are none.

    Other commands are passed over. The screen is that of the first map, in its pixels.
    """
    transaction, seconds = Transaction(project, parties_alone(project)), 0.0
    for command in commands:
        if isinstance(command, ShowPicture | ChangePicture | HidePicture):
            transaction.attempt(command.run, ScriptContext(transaction, 0, NOWHERE))
            seconds = max(seconds, command.seconds)
    pictures = [shown for shown in transaction.seats[0].stage.pictures if not shown.hidden]
    game_map = project.maps.get(transaction.party(0).map_id)
    if not (pictures and game_map):
        return None
    hud = Hud(transaction, 0, Rect(0, 0, *screen_size(project, game_map)))
    hud.tick += ticks_in(seconds)
    for shown in pictures:
        draw_picture(hud, shown, 1)
    return DrawList(hud.screen, hud.items)
