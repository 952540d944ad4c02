"""Small projects drawn as text, and a way to play them."""

import io

from PIL import Image

from engine import Compass, Input, OrderedPair, Transaction, new_game, step
from engine.commands.members import ChangeHp
from engine.model.actors import EntityPage, PartySetup, Placement, Sprite, Start
from engine.model.cells import pack_tile, unpack_tile
from engine.model.characters import Character
from engine.model.geometry import Edges
from engine.model.grid import Grid
from engine.model.maps import Layer, Map
from engine.model.openings import Opening
from engine.model.project import Project, Switch
from engine.model.recordings import Recording
from engine.model.scripts import CellEvent, Page, SpecialEvent
from engine.model.settings import Settings
from engine.model.tiles import MapTile, Sheet, Tileset
from engine.rules.entities.intelligences import Idle
from engine.rules.menus import listing_of
from engine.rules.menus.listing import Screen
from engine.session.game_session import GameSession
from engine.session.playtesting.playtest import Playtest
from engine.session.runs import PlainRun
from engine.storage.layout import content_of, parts_of
from engine.storage.save_stores import MemorySaveStore

N, E, S, W = Compass.NORTH, Compass.EAST, Compass.SOUTH, Compass.WEST

# Each tile is one flat colour, with a white pixel at its top left and a black one to the right of that.
TILES = {
    ".": ((0, 200, 0), {"passability": 0}),
    "#": ((90, 90, 90), {"passability": 255}),
    "~": ((0, 0, 220), {"passability": 1}),
    "=": ((150, 90, 0), {"passability": 0}),
    "*": ((250, 250, 0), {}),
    "v": ((0, 120, 0), {"edges": Edges.NO_ENTER_SOUTH}),
    "|": ((120, 0, 120), {"edges": Edges.fence(E)}),
    "L": ((240, 60, 0), {"specials": ("lava",)}),
}
SPRITE_COLOUR = (255, 0, 255)


def to_files(project):
    return {path: content_of(part) for path, part in parts_of(project).items()}


def png(image):
    encoded = io.BytesIO()
    image.save(encoded, "PNG")
    return encoded.getvalue()


def place(symbol):
    return OrderedPair(list(TILES).index(symbol), 0)


def sheet_image(side=16):
    image = Image.new("RGBA", (side * len(TILES), side))
    for column, (colour, _) in enumerate(TILES.values()):
        image.paste((*colour, 255), (column * side, 0, (column + 1) * side, side))
        image.putpixel((column * side, 0), (255, 255, 255, 255))
        image.putpixel((column * side + 1, 0), (0, 0, 0, 255))
    return image


def layer(*rows, name="ground", **fields):
    cells = {
        (x, y): pack_tile(1, place("." if symbol == "@" else symbol))
        for y, row in enumerate(rows)
        for x, symbol in enumerate(row)
        if symbol != " "
    }
    return Layer(id=name, name=name, cells=Grid.empty(len(rows[0]), len(rows)).with_cells(cells), **fields)


def drawn_map(*rows, name="here", over=(), **fields):
    width, height = len(rows[0]), len(rows)
    fields.setdefault("overrides", Grid.empty(width, height))
    return Map(
        id=name,
        name=name,
        width=width,
        height=height,
        tilesets=("tiles",),
        tiles=(layer(*rows), *over),
        **fields,
    )


def world(*rows, power=0, **fields):
    """The party starts at "@"."""
    (start,) = [(row.index("@"), y) for y, row in enumerate(rows) if "@" in row]
    tiles = tuple(MapTile(place=place(symbol), **stated) for symbol, (_, stated) in TILES.items())
    party = PartySetup(members=("ada", "bo"), travel_power=power)
    project = Project(
        settings=Settings(name="Test", start=Start(map="here", position=start), party=party),
        assets={
            "assets/tiles.png": png(sheet_image()),
            "assets/doll.png": png(Image.new("RGB", (48, 64), SPRITE_COLOUR)),
        },
    )
    return project.put(
        drawn_map(*rows, **fields),
        Tileset(
            id="tiles",
            name="Tiles",
            sheet=Sheet(art_path="assets/tiles.png", art_resolution=(16, 16)),
            tiles=tiles,
        ),
        Sprite(id="doll", name="Doll", art_path="assets/doll.png"),
        Character(id="ada", name="Ada", sprite="doll", maximum_hp=20),
        Character(id="bo", name="Bo", maximum_hp=10),
        Switch(id="lever", name="Lever"),
        SpecialEvent(id="lava", name="Lava", script=(ChangeHp(amount=-3),)),
    )


def as_text(game_map, number=0):
    def symbol(cell):
        return list(TILES)[unpack_tile(cell)[1].x] if cell else " "

    cells = game_map.tiles[number].cells
    return ["".join(symbol(cells.get(x, y)) for x in range(cells.width)) for y in range(cells.height)]


def event(position, trigger, *script, name="event", size=(1, 1)):
    pages = (Page(trigger=trigger, script=script),)
    return CellEvent(id=name, name=name, position=position, size=size, pages=pages)


def npc(position, control=None, name="npc", **fields):
    page = EntityPage(control=control or Idle(), **fields)
    return Placement(id=name, name=name, position=position, pages=(page,))


class Game:
    def __init__(self, project, **options):
        self.project = project
        self.state = new_game(project, **options)

    @property
    def party(self):
        return self.state.party()

    @property
    def at(self):
        return self.party.current_location

    @property
    def page(self):
        prompt = self.state.seats[0].prompt
        return prompt and " ".join(prompt.pages[0])

    @property
    def hp(self):
        return [member.current_hp for member in self.party.members]

    def npc(self, name="npc"):
        return self.state.entities[f"{self.party.map_id}/{name}"]

    def wait(self, ticks=1, **keys):
        for _ in range(ticks):
            self.state = step(self.project, self.state, [Input(**keys)])
        return self

    def walk(self, *directions):
        for direction in directions:
            self.wait(direction=direction).wait(self.party.step_ticks)
        return self

    def act(self):
        return self.wait(action=True).wait()

    def read(self):
        """Every page, until the dialogue ends."""
        pages = []
        while self.page is not None:
            pages.append(self.page)
            self.wait(120).act()
        return pages

    @property
    def seat(self):
        return self.state.seats[0]

    @property
    def faults(self):
        return [str(fault) for fault in self.state.faults]

    @property
    def listing(self):
        return listing_of(Screen(Transaction(self.project, self.state), 0, self.seat.menus[-1]))[0]

    @property
    def menu(self):
        """The labels of the open menu, with those that cannot be chosen in brackets."""
        entries = self.listing.entries if self.seat.menus else ()
        return [entry.label if entry.choose else f"({entry.label})" for entry in entries]

    def cancel(self):
        return self.wait(cancel=True).wait()

    def until(self, done, ticks=5000):
        for _ in range(ticks):
            if done():
                return self
            self.wait()
        raise AssertionError(f"it never happened; faults: {self.faults}")

    def choose(self, *labels):
        """By the keys, in one menu after another."""
        for label in labels:
            self.until(lambda: self.seat.menus)
            wanted = [entry.label for entry in self.listing.entries].index(label)
            cursor = listing_of(Screen(Transaction(self.project, self.state), 0, self.seat.menus[-1]))[1]
            for _ in range((wanted - cursor) % len(self.menu)):
                self.wait().wait(direction=S)
            self.act()
        return self

    def trail(self, ticks, name="npc"):
        """The cells that an entity is on, in order."""
        cells = [self.npc(name).current_location]
        for _ in range(ticks):
            if self.wait().npc(name).current_location != cells[-1]:
                cells.append(self.npc(name).current_location)
        return cells


class Live(Game):
    """Played as the pane plays it."""

    def __init__(self, project, **opening):
        self.run = Playtest(project, Opening(**opening))

    project = property(lambda self: self.run.project)
    state = property(lambda self: self.run.state)

    def wait(self, ticks=1, **keys):
        """It stops short where the pane would pause."""
        for _ in range(ticks):
            self.run.advance((Input(**keys),))
            if self.run.halted:
                break
        return self

    def edit(self, *records, **fields):
        self.run.edit(self.project.put(*records).evolve(**fields))
        return self

    def remap(self, **changes):
        return self.edit(self.project.maps[self.party.map_id].evolve(**changes))

    def recording(self, **fields):
        steps = self.run.recorder.steps(self.run.frame, self.state)
        return Recording(id="run", name="Run", opening=self.run.opening, steps=steps, **fields)


def session_of(project, link=None, store=None):
    state = new_game(project, link.seats if link else 1)
    return GameSession(PlainRun(project, state, store or MemorySaveStore()), link)
