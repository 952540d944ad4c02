"""What a command would put on screen, without a game around it."""

from dataclasses import replace

from engine.commands.base import EventCommand
from engine.commands.context import ScriptContext
from engine.model.project import Project
from engine.rules.entities.population import parties_alone
from engine.scene.draw import DrawList, Rect
from engine.scene.hud import HEIGHT, LINE_STEP, PADDING, WIDTH, Hud
from engine.scene.interface import draw_interface
from engine.state.entities import TICKS_PER_SECOND
from engine.state.threads import NOWHERE
from engine.state.transaction import Transaction

_MOST_PAGES = 50


def rehearse(project: Project, command: EventCommand, scale: int = 1) -> list[DrawList]:
    """Each page, fully typed out, as a new game's party would see it. Empty if the command cannot run yet."""
    transaction = Transaction(project, parties_alone(project))
    if transaction.attempt(command.run, ScriptContext(transaction, 0, NOWHERE)):
        return []
    seat, screen = transaction.seats[0], Rect(0, 0, WIDTH * scale, HEIGHT * scale)
    seats, prompt = [seat] if seat.menus else [], seat.prompt
    if prompt and (scroll := prompt.scroll):  # a screenful at a time
        heights = range(HEIGHT, max(HEIGHT + 1, scroll.distance - LINE_STEP), HEIGHT - LINE_STEP)[
            :_MOST_PAGES
        ]
        stills = (replace(scroll, moved=(height - PADDING) * TICKS_PER_SECOND) for height in heights)
        seats, prompt = [replace(seat, prompt=replace(prompt, scroll=still)) for still in stills], None
    while prompt and len(seats) < _MOST_PAGES:
        seats.append(replace(seat, prompt=prompt.typed_out(), menus=prompt.menus_due))
        prompt = prompt.at_next_page()
    huds = [Hud(transaction, 0, screen) for _ in seats]
    for hud, shown in zip(huds, seats, strict=True):
        draw_interface(hud, shown)
    return [DrawList(screen, hud.items) for hud in huds]
