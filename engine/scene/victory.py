"""The screen after a victory: all that was gained, and who has risen a level."""

from collections import Counter
from collections.abc import Sequence

from engine.model.characters import Character
from engine.model.limits import MAX_LEVEL
from engine.model.statistics import STATISTICS, own_key
from engine.scene.battle_panel import FACE_WIDTH, draw_face
from engine.scene.draw import Rect
from engine.scene.hud import GREEN, LINE_STEP, PADDING, Hud
from engine.scene.legible import rimmed_text
from engine.state.battle_cues import Spoils
from engine.state.members import growth_of, other_statistics

_LEFT, _WIDTH, _FOOT = 4, 312, 237
_TALLEST = 200
_LINE = LINE_STEP - 1
_FILL_TICKS, _TICKS_FOR_A_PART = 40, 120
_MOST_ITEM_ROWS = 3


def _news(hud: Hud, before: Character, after: Character) -> list[str]:
    """The figures that have risen and the abilities that were learnt, in lines."""
    voice = hud.voice
    gains = {"hp": after.maximum_hp - before.maximum_hp, "mp": after.maximum_mp - before.maximum_mp}
    gains |= {name: getattr(after.statistics, name) - getattr(before.statistics, name) for name in STATISTICS}
    phrases = [f"{voice.term(name)} {gain:+}" for name, gain in gains.items() if gain]
    had, has = other_statistics(hud.project, before), other_statistics(hud.project, after)
    for statistic in hud.project.statistics.values():
        if gain := has.get(own_key(statistic.id), 0) - had.get(own_key(statistic.id), 0):
            phrases.append(f"{voice.name(statistic)} {gain:+}")
    lessons = [
        voice.term("learns", name=voice.name(after), thing=voice.name(ability))
        for key in after.abilities
        if key not in before.abilities and (ability := hud.project.abilities.get(key))
    ]
    return _in_lines(hud, phrases, ", ") + _in_lines(hud, lessons, " ")


def _in_lines(hud: Hud, phrases: Sequence[str], between: str) -> list[str]:
    lines: list[str] = []
    for phrase in phrases:
        if lines and hud.measure(lines[-1] + between + phrase) <= _WIDTH - 2 * PADDING - FACE_WIDTH - 4:
            lines[-1] += between + phrase
        else:
            lines.append(phrase)
    return lines


def _draw_member(
    hud: Hud, before: Character, after: Character, news: Sequence[str], y: int, age: int
) -> None:
    x, right, voice = _LEFT + PADDING, _LEFT + _WIDTH - PADDING, hud.voice
    draw_face(hud, after, x, y, 1 if after.current_hp else 0.35)
    x += FACE_WIDTH + 4
    growth, gained = growth_of(hud.project, after), after.experience - before.experience
    experience = before.experience + gained * min(age, _FILL_TICKS) // _FILL_TICKS
    reached = min(after.level, growth.level_with(experience))
    level = after.level if age >= _FILL_TICKS else max(before.level, reached)
    risen = level > before.level
    ink = hud.colour_for(lit=risen, dimmed=not after.current_hp)
    text = voice.name(after)
    if risen:
        text = voice.term("levelled", name=text, amount=level)
    hud.text(text, x, y + 1, ink, room=right - x - 104)
    hud.pair(f"{voice.term('level')} {level}", f"+{gained}" * bool(gained), right - 100, y, 100, ink)
    least, most = growth.experience_for(level), growth.experience_for(min(MAX_LEVEL, level + 1))
    filled = max(0, min(most, experience) - least) if most > least else 1
    hud.bar(right - 100, y + 12, 100, filled, max(1, most - least), hud.skin.accent)
    for row, line in enumerate(news):
        hud.text(line, x, y + 16 + row * _LINE, GREEN, room=right - x)


def _draw_items(hud: Hud, found: Sequence[tuple[str, int]], y: int, age: int) -> None:
    """In two columns. More than fit show a part at a time."""
    most, half = 2 * _MOST_ITEM_ROWS, _WIDTH // 2 - PADDING
    first = age // _TICKS_FOR_A_PART % -(-max(1, len(found)) // most) * most
    for place, (key, count) in enumerate(found[first : first + most]):
        item, x, top = (
            hud.project.items[key],
            _LEFT + PADDING + place % 2 * (half + 6),
            y + place // 2 * _LINE,
        )
        taken = hud.icon(item.icon, x, top)
        hud.pair(hud.voice.name(item), f"×{count}", x + taken, top, half - taken - 6)


def draw_victory(hud: Hud, spoils: Spoils, ceiling: int) -> None:
    """Its heading is at the `ceiling`. Members who do not fit show in turn."""
    voice, age = hud.voice, hud.tick - spoils.since
    found = list(Counter(key for key in spoils.items if key in hud.project.items).items())
    head = 4 + _LINE * (1 + min(_MOST_ITEM_ROWS, -(-len(found) // 2))) + 6
    now = {member.id: member for member in hud.party.members}
    parts: list[list[tuple[Character, list[str], int]]] = [[]]
    y = bottom = head
    for before in (each for each in spoils.members if each.id in now):
        news = _news(hud, before, now[before.id])[:8]
        height = 19 + len(news) * _LINE
        if parts[-1] and y + height > _TALLEST:
            parts.append([])
            y = head
        parts[-1].append((before, news, y))
        y += height
        bottom = max(bottom, y)
    height = max(75, bottom + 4)
    top, half = _FOOT - height, _WIDTH // 2 - PADDING
    hud.window(Rect(_LEFT, top, _WIDTH, height))
    heading = voice.term("victory")
    size = 2 if 2 * hud.measure(heading) <= _WIDTH else 1
    rimmed_text(hud, heading, _LEFT + _WIDTH // 2, ceiling + 8, hud.skin.accent, size=size)
    hud.pair(voice.term("experience"), f"+{spoils.experience}", _LEFT + PADDING, top + 4, half - 6)
    hud.text(
        voice.money(spoils.gold), _LEFT + _WIDTH - PADDING, top + 4, hud.skin.accent, room=half, align="right"
    )
    _draw_items(hud, found, top + 4 + _LINE, age)
    hud.box(Rect(_LEFT + PADDING, top + head - 4, _WIDTH - 2 * PADDING, 1), f"#60{hud.skin.border[-6:]}")
    for before, news, y in parts[age // _TICKS_FOR_A_PART % len(parts)]:
        _draw_member(hud, before, now[before.id], news, top + y, age)
