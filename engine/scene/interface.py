"""The dialogue box and the party's HP, laid out for 320 by 240 and scaled by whole numbers."""

from collections.abc import Iterator

from engine.commands.dialogue import LINE_WIDTH, PAGE_LINES
from engine.model.font import LINE_HEIGHT, text_width, wrap
from engine.scene.draw import Box, Drawn, Rect, Text
from engine.state.entities import TICKS_PER_SECOND, Party
from engine.state.game import GameState, Prompt

LAYOUT_WIDTH, LAYOUT_HEIGHT = 320, 240
_PADDING = 8
_LINE_STEP = LINE_HEIGHT + 2
_HP_SHOWN_TICKS = 2 * TICKS_PER_SECOND
_INK, _GOLD, _SHADOW, _FILL = "#f6f1e3", "#ffd873", "#14121c", "#ee23284a"


def draw_interface(state: GameState, seat: int, screen: Rect) -> Iterator[Drawn]:
    scale = max(1, min(screen.width // LAYOUT_WIDTH, screen.height // LAYOUT_HEIGHT))
    party = state.party(seat)
    just_changed = party.hp_changed_at is not None and state.tick < party.hp_changed_at + _HP_SHOWN_TICKS
    if just_changed or any(member.current_hp < member.maximum_hp for member in party.members):
        yield from _scaled(_health(party), screen.x, screen.y, scale)
    if prompt := state.seats[seat].prompt:
        left = screen.x + (screen.width - LAYOUT_WIDTH * scale) // 2
        yield from _scaled(_dialogue(prompt, state.tick), left, screen.bottom - LAYOUT_HEIGHT * scale, scale)


def _scaled(items: Iterator[Box | Text], left: int, top: int, scale: int) -> Iterator[Drawn]:
    for item in items:
        if isinstance(item, Box):
            yield Box(Rect(*(number * scale for number in item.rect)).moved(left, top), item.colour)
        else:
            yield item._replace(x=left + item.x * scale, y=top + item.y * scale, scale=scale)


def _window(x: int, y: int, width: int, height: int) -> Iterator[Box]:
    yield Box(Rect(x + 2, y + 2, width - 4, height - 4), _FILL)
    for inset, colour in ((0, _SHADOW), (1, _INK)):
        across, down = width - 2 * inset - 2, height - 2 * inset - 2
        yield Box(Rect(x + inset + 1, y + inset, across, 1), colour)
        yield Box(Rect(x + inset + 1, y + height - inset - 1, across, 1), colour)
        yield Box(Rect(x + inset, y + inset + 1, 1, down), colour)
        yield Box(Rect(x + width - inset - 1, y + inset + 1, 1, down), colour)


def _line(text: str, x: int, y: int, colour: str = _INK) -> Iterator[Text]:
    yield Text(text, x + 1, y + 1, 1, _SHADOW)
    yield Text(text, x, y, 1, colour)


def _dialogue(prompt: Prompt, tick: int) -> Iterator[Box | Text]:
    width, height = LINE_WIDTH + 2 * _PADDING, PAGE_LINES * _LINE_STEP + 14
    x, y = (LAYOUT_WIDTH - width) // 2, LAYOUT_HEIGHT - height - 6
    yield from _window(x, y, width, height)
    if prompt.speaker:
        speaker = wrap(prompt.speaker, LINE_WIDTH)[0]
        yield from _window(x, y - 19, text_width(speaker) + 2 * _PADDING, 20)
        yield from _line(speaker, x + _PADDING, y - 16, _GOLD)
    letters = prompt.revealed
    for number, line in enumerate(prompt.pages[0]):
        if letters > 0 and line:
            yield from _line(line[:letters], x + _PADDING, y + 5 + number * _LINE_STEP)
        letters -= len(line)
    if prompt.page_complete:
        yield from _line("▼", x + width - 14, y + height - 15 + tick // 20 % 2, _GOLD)


def _health(party: Party) -> Iterator[Box | Text]:
    if not party.members:
        return
    yield from _window(4, 4, 116, len(party.members) * 18 + 9)
    for number, member in enumerate(party.members):
        y, points = 7 + number * 18, f"{member.current_hp}/{member.maximum_hp}"
        yield from _line(wrap(member.name, 100 - text_width(points))[0], 10, y)
        yield from _line(points, 114 - text_width(points), y)
        low = member.current_hp * 4 <= member.maximum_hp
        yield Box(Rect(10, y + 13, 104, 3), _SHADOW)
        yield Box(
            Rect(10, y + 13, -(-104 * member.current_hp // member.maximum_hp), 3),
            "#e8574b" if low else "#7bd36b",
        )
