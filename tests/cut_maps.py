"""A map cut into joined pieces, which must then play as the whole one does."""

from itertools import pairwise, product

from engine import OrderedPair
from engine.model.actors import Start
from engine.model.maps import WorldPlace
from tests.worlds import drawn_map


def placed(game_map, x, y, joined=True, world="land"):
    """At that cell of a world."""
    return game_map.evolve(world=WorldPlace(world=world, position=(x * 16, y * 16), joined=joined))


def cut(project, rows, columns_at=(), rows_at=(), joined=True):
    """In place of the map "here", which was drawn from these rows. Its things go to their pieces."""
    whole, pieces, start = project.maps["here"], [], project.settings.start.position
    for (left, right), (top, bottom) in product(
        pairwise((0, *columns_at, whole.width)), pairwise((0, *rows_at, whole.height))
    ):

        def own(things, left=left, right=right, top=top, bottom=bottom):
            inside = (
                each for each in things if left <= each.position.x < right and top <= each.position.y < bottom
            )
            return tuple(
                each.evolve(position=(each.position.x - left, each.position.y - top)) for each in inside
            )

        name, part = f"at-{left}-{top}", [row[left:right] for row in rows[top:bottom]]
        piece = drawn_map(*part, name=name, actors=own(whole.actors), events=own(whole.events))
        pieces.append(placed(piece, left, top, joined))
        if left <= start.x < right and top <= start.y < bottom:
            begins = Start(map=name, position=(start.x - left, start.y - top))
    return project.swap(maps=project.maps.without("here")).put(*pieces).with_settings(start=begins)


def in_the_world(project, map_id, cell):
    x, y = project.maps[map_id].world.position
    return OrderedPair(cell[0] + x // 16, cell[1] + y // 16)


def random_rows(dice, width, height, symbols="......#~v| "):
    cells = [dice.choices(symbols, k=width) for _ in range(height)]
    cells[dice.randrange(height)][dice.randrange(width)] = "@"
    return ["".join(row) for row in cells]
