"""Exports and guests get only what the game needs, and the game plays the same."""

import base64
import json
import random
import zlib

import pytest
from PIL import Image

from editor.formats.shipping.contents import stripped
from engine import Input, load
from engine.commands.conditions import SwitchIs
from engine.commands.dialogue import Say
from engine.commands.flow import Call, Comment, If, Wait
from engine.commands.party import ChangeItems, Transfer
from engine.commands.scenes import Fight, Save
from engine.commands.world import ChangeTile
from engine.model.actors import Marker, Start
from engine.model.cells import pack_tile
from engine.model.conflicts import Conflict
from engine.model.dismissals import Dismissal
from engine.model.geometry import STRAIGHT
from engine.model.items import Item
from engine.model.languages import Language, Translation
from engine.model.maps import WorldPlace
from engine.model.media import Picture, Sound
from engine.model.objects import ImagePart, MapObject
from engine.model.openings import Opening, StartingState
from engine.model.prefabs import Prefab
from engine.model.project import Switch
from engine.model.recordings import Recording
from engine.model.scripts import SpecialEvent
from engine.model.tiles import AnimationFrame, MapTile, Sheet, TerrainSet, TileChoice, Tileset
from engine.rules.reconcile import reconciled
from engine.session.network.host import Host
from engine.session.playtesting.playtest import Playtest
from engine.session.runs import PlainRun
from engine.state.policy import PlaytestMarks
from engine.storage.bundle import save_bundle
from engine.storage.save_stores import FolderSaveStore
from engine.storage.states import dump_state, load_state
from tests.engine.test_network import Visitor
from tests.engine.test_player import picture
from tests.kingdom import kingdom
from tests.team import painted
from tests.worlds import E, Game, drawn_map, event, layer, npc, png, to_files, world

NOTES = {"note": "SECRET property"}
LEVER_IS_ON = SwitchIs(switch="lever")


def art(name, text=b""):
    """With something after its end, as some programs leave."""
    return {f"assets/{name}.png": png(Image.new("RGB", (16, 16), "red")) + text}


def french(*lines):
    fields = ("context", "source", "text", "fuzzy")
    return Language(
        id="fr",
        name="Français",
        lines=tuple(Translation(**dict(zip(fields, each, strict=False))) for each in lines),
    )


def secretive():
    """All that players should not get has the word "secret" in it."""
    script = (
        Comment(note="SECRET comment"),
        If(
            condition=LEVER_IS_ON,
            otherwise=(Comment(note="SECRET nested"), Say(text="Hello", portrait="shown")),
        ),
        Fight(troop="slime", can_lose=False, lost=(Say(text="SECRET hidden branch"),)),
    )
    image = ImagePart(art_path="assets/secret-reference.png", size=(16, 16))
    objects = (
        MapObject(id="todo", name="SECRET object", position=(0, 0), shape="text"),
        MapObject(id="traced", name="", position=(0, 0), width=16, height=16, image=image, layer="walls"),
    )
    over = (
        layer("* ", name="walls", in_game=False),
        layer("**", name="secret", in_game=False, depth="above_actors"),
    )
    project = kingdom(
        "@.",
        events=(event((0, 0), "action", *script),),
        actors=(npc((1, 0)).evolve(properties=NOTES),),
        objects=objects,
        over=over,
        properties=NOTES,
        folder="SECRET folder",
        world=WorldPlace(world="SECRET world", position=(0, 0)),
        music="text",
    )
    tiles = project.tilesets["tiles"]
    described = (tile.evolve(description="SECRET tile", properties=NOTES) for tile in tiles.tiles)
    unpainted = MapTile(place=(9, 9), art_path="assets/secret-tile.png", specials=("secret-event",))
    return project.put(
        project.maps["here"].evolve(tilesets=("tiles", "once")),
        tiles.evolve(tiles=(*described, unpainted), terrains=(TerrainSet(name="SECRET", matches="edge"),)),
        Tileset(
            id="once", name="Once", sheet=Sheet(art_path="assets/secret-sheet.png", art_resolution=(16, 16))
        ),
        drawn_map("..", name="secret-map"),
        Picture(id="shown", name="Shown", role="portrait", art_path="assets/shown.png"),
        Sound(id="text", name="Text", role="music", path="assets/theme.ogg"),
        Item(id="unused", name="SECRET item"),
        Switch(id="secret-switch", name=""),
        SpecialEvent(id="secret-event", name=""),
        Prefab(id="house", name="SECRET prefab", content=drawn_map(".")),
        StartingState(id="rich", name="SECRET state"),
        Recording(id="run", name="SECRET playtest"),
        Dismissal(id="seen", name="SECRET", about="here"),
        french(
            ("event", "Hello", "Bonjour"),
            ("secret-deleted-event", "Hello", "SECRET other greeting"),
            ("event", "SECRET deleted line", "SECRET"),
            ("event", "SECRET hidden branch", "SECRET"),
            ("unused", "SECRET item", "SECRET"),
            ("ada", "Ada", "SECRET guess", True),
        ),
    ).evolve(
        conflicts={"maps/here.json": (Conflict(at=("name",), other="SECRET conflict"),)},
        assets=project.assets
        | art("shown", b"SECRET metadata")
        | art("secret-reference")
        | art("secret-sheet")
        | art("secret-tile")
        | {"assets/theme.ogg": b"SECRET text that is no sound", "assets/plans.txt": b"SECRET file"},
    )


def secrets_in(files):
    return [path for path, content in files.items() if b"secret" in (path.encode() + content).lower()]


class Eavesdropper(Visitor):
    """Notes all that reaches it, unpacked."""

    heard = b""

    def pump(self):
        while self.up.sent:
            self.host.received(self.down, self.up.sent.popleft(), 0)
        for text in self.down.sent:
            self.heard += text.encode()
            json.loads(text, object_hook=self._unpack)
        super().pump()

    def _unpack(self, fields):
        if "state_size" in fields:
            self.heard += zlib.decompress(base64.b64decode(fields["content"]))


def test_an_export_holds_nothing_that_is_the_designers_alone(tmp_path):
    game = load(save_bundle(stripped(secretive()), tmp_path / "game.twgame"))
    assert secrets_in(to_files(game)) == []
    assert set(game.assets) == {"assets/tiles.png", "assets/doll.png", "assets/shown.png"}
    assert game.languages["fr"].translate("event", "Hello") == "Bonjour"
    assert stripped(game) == game


def test_a_guest_gets_none_of_it_on_joining_from_a_running_script_or_after_an_edit():
    host = Host(run := Playtest(secretive(), Opening()))
    host.session.tick(Input(action=True))
    host.session.tick()
    guest = Eavesdropper(host)
    assert guest.session.state.seats[0].prompt.pages == (("Hello",),)
    run.edit(painted(run.project, "#", (1, 0)).put(Item(id="new", name="SECRET new item")))
    guest.hold(2)
    run.edit(
        run.project.put(
            SpecialEvent(id="loop", name="", trigger="parallel", script=(Comment(note="SECRET"), Wait()))
        )
    )
    guest.hold(2)
    assert "loop" in guest.session.project.events and b"Hello" in guest.heard
    assert secrets_in({"heard": guest.heard}) == []


def test_a_guest_is_not_told_where_the_hosts_saved_games_lie(tmp_path):
    (tmp_path / "secret-name").write_text("in the way")
    project = world("@.", events=(event((0, 0), "action", Save()),))
    host = Host(PlainRun(project, Game(project).state, FolderSaveStore(tmp_path / "secret-name/saves")))
    guest = Eavesdropper(host)
    for keys in (Input(action=True), Input(), Input(), Input(action=True), Input()):
        host.session.tick(keys)
        guest.pump()
    assert "secret-name" in host.session.state.seats[0].menus[-1].note
    assert secrets_in({"heard": guest.heard}) == []


def test_a_stroke_costs_a_guest_only_its_chunk():
    host = Host(run := Playtest(secretive(), Opening()))
    guest = Visitor(host)
    guest.hold(1)
    run.edit(painted(run.project, "*", (1, 0)))
    host.session.share()
    (text,) = guest.down.sent
    parts = json.loads(json.loads(text)["message"]["fields"]["value"]["parts"])
    assert parts == {"maps/here.json": {"chunks": {"ground": [[0, 0]]}}}


def without_comments(state):
    """The state as text. A script that is under way holds its comments."""
    return json.loads(
        dump_state(state), object_hook=lambda each: {} if each.get("kind") == "comment" else each
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_guests_stay_in_step_when_a_playtest_goes_where_no_player_can(seed):
    dice = random.Random(seed)
    talk = Comment(note="Why"), Say(text="Far away"), Call(event="gift"), Wait(seconds=0.1)
    far = drawn_map(
        "....", "..L.", name="far", events=tuple(event((x, 0), "enter", *talk, name=f"e{x}") for x in (1, 3))
    )
    gift = SpecialEvent(id="gift", name="Gift", script=(Say(text="{item:key}!"), ChangeItems(item="potion")))
    lines = french(("e1", "Far away", "Loin"), ("key", "Key", "Clé"), ("slime", "Slime", "Gelée"))
    project = kingdom("@...", "....").put(far, gift, lines)
    host = Host(
        run := Playtest(project, Opening(place=Start(map=dice.choice(["here", "far"]), position=(0, 0))))
    )
    run.speak("fr")
    guests = [Visitor(host)]
    favours = (
        lambda: run.teleport(dice.choice(["here", "far"]), run.state.party().current_location),
        lambda: run.adjust(ChangeItems(item=dice.choice(["sword", "potion"]))),
        lambda: run.adjust(ChangeTile(tile=TileChoice(tileset="tiles", place=(dice.randrange(8), 0)))),
        lambda: run.edit(painted(run.project, dice.choice(".#L~"), (dice.randrange(4), 1))),
        lambda: run.edit(run.project.put(gift.evolve(script=(Say(text=str(dice.random())),)))),
        lambda: run.seek(dice.randrange(run.frame + 1)),
        lambda: guests.append(Visitor(host)) if len(guests) < 3 else guests[0].call(),
    )
    for _ in range(400):
        if dice.random() < 0.05:
            dice.choice(favours)()
        marks = PlaytestMarks(meet="slimes" if dice.random() < 0.004 else None)
        for session in (*(guest.session for guest in guests), host.session):
            session.tick(
                Input(direction=dice.choice([*STRAIGHT, None]), action=dice.random() < 0.2, marks=marks)
            )
        for guest in guests:
            guest.pump()
            theirs = guest.session.state
            assert theirs == run.state or without_comments(theirs) == without_comments(run.state)


@pytest.mark.slow
@pytest.mark.parametrize("language", [False, True])
def test_the_sample_looks_and_plays_the_same_from_every_starting_state(sample, qapp, language):
    game, dice = stripped(sample), random.Random(1)
    for key in sorted(sample.starting_states):
        whole, bare = Game(sample), Game(game)
        run = Playtest(sample, Opening(state=key))
        run.speak(min(sample.languages) if language else None)
        whole.state = bare.state = run.state
        for _ in range(25):
            keys = {"direction": dice.choice(STRAIGHT), "action": dice.random() < 0.3}
            whole.wait(7, **keys), bare.wait(7, **keys)
        assert without_comments(bare.state) == without_comments(whole.state)
        assert picture(bare) == picture(whole)


def test_a_translation_keeps_what_it_inserts_and_lines_that_were_lent_by_a_deleted_event():
    lines = french(("gone", "Take it", "Prends {item:key}"), ("key", "Key", "Clé"))
    game = Game(stripped(kingdom("@", events=(event((0, 0), "action", Say(text="Take it")),)).put(lines)))
    run = Playtest(game.project, game.state)
    run.speak("fr")
    game.state = run.state
    assert game.act().page == "Prends Clé"


def test_tiles_stay_that_a_script_lays_an_object_shows_or_an_animation_passes_through():
    def tile(x, **fields):
        return MapTile(place=(x, 0), art_path=f"assets/{x}.png", art_resolution=(16, 16), **fields)

    frames = (AnimationFrame(place=(1, 0), milliseconds=100),)
    lay = event((0, 0), "action", ChangeTile(tile=TileChoice(tileset="loose", place=(2, 0))))
    shown = MapObject(
        id="o", name="", position=(0, 0), layer="ground", tile=TileChoice(tileset="loose", place=(3, 0))
    )
    project = world("@.", events=(lay,), objects=(shown,))
    ground = project.maps["here"].tiles[0]
    ground = ground.swap(cells=ground.cells.with_cells({(1, 0): pack_tile(2, tile(0).place)}))
    project = project.put(
        project.maps["here"].evolve(tiles=(ground,), tilesets=("tiles", "loose")),
        Tileset(id="loose", name="Loose", tiles=(tile(0, animation=frames), *map(tile, range(1, 5)))),
    ).evolve(assets=project.assets | {path: each for x in range(5) for path, each in art(x).items()})
    assert {f"assets/{x}.png" for x in range(5)} - stripped(project).assets.keys() == {"assets/4.png"}


def test_a_game_saved_in_the_middle_of_a_script_goes_on_there_in_an_export():
    def branch(text):
        return If(
            condition=LEVER_IS_ON,
            otherwise=(Comment(note=text), Say(text=f"{text} one"), Say(text=f"{text} two")),
        )

    project = world("@", events=(event((0, 0), "action", Comment(note="Why"), branch("A"), branch("B")),))
    game = Game(project).act()
    game.project = stripped(project)
    game.state = reconciled(game.project, load_state(dump_state(game.state)))
    assert game.read() == ["A one", "A two", "B one", "B two"]


@pytest.mark.parametrize("name", ["game.twgame", "out/game-0123.twgame", "out/_internal/game.twgame"])
def test_a_new_version_keeps_what_saved_games_of_the_last_one_may_hold(tmp_path, name):
    door = event((1, 0), "enter", ChangeItems(item="sword"), Transfer(marker="in"))
    cave = drawn_map("..", name="cave", markers=(Marker(id="in", name="In", position=(0, 0)),))
    first, later = kingdom("@.", events=(door,)).put(cave), kingdom("@.").put(cave)
    saved = Game(stripped(first)).walk(E).wait(60).state
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    destination = tmp_path / name.partition("/")[0]
    for version in (first, later, later):
        game = load(save_bundle(stripped(version, destination), tmp_path / name))
        party = reconciled(game, saved).party()
        assert (party.map_id, dict(party.items), "key" in game.items) == ("cave", {"sword": 1}, False)
    assert set(stripped(later.with_settings(id="another-game"), destination).maps) == {"here"}


@pytest.mark.parametrize("plugin_is_there", [True, False])
def test_a_game_with_a_plugin_keeps_what_plugins_may_read_and_no_more(monkeypatch, plugin_is_there):
    if plugin_is_there:
        weather = type("Plugin", (), {"failure": ""})
        monkeypatch.setattr("engine.storage.stripping.stripper.installed", lambda: {"weather": weather})
    branch = {"kind": "weather.storm", "text": "Rain", "then": [{"kind": "comment", "note": "Whisper"}]}
    project = secretive().put(
        SpecialEvent(id="storm", name="", trigger="parallel", script=(branch,)),
        french(("storm", "Rain", "Pluie"), ("storm", "Whisper", "Whisper too")),
    )
    game = stripped(project)
    for table in ("maps", "tilesets", "characters", "items", "switches", "variables"):
        assert getattr(game, table).keys() == getattr(project, table).keys()
    here, tiles = game.maps["here"], game.tilesets["tiles"].tiles
    assert (here.properties, here.actors[0].properties, tiles) == (
        NOTES,
        NOTES,
        project.tilesets["tiles"].tiles,
    )
    assert ("ogre" in game.troops, game.languages["fr"].knows("Rain")) == (not plugin_is_there, True)
    everything = b"".join(to_files(game).values())
    leaks = (
        b"Whisper",
        b"SECRET comment",
        b"SECRET nested",
        b"SECRET playtest",
        b"SECRET file",
        b"SECRET prefab",
    )
    assert [leak for leak in leaks if leak in everything] == []
