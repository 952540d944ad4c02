"""Commands that change how a member, the windows or a map look."""

from engine import OrderedPair
from engine.commands.endings import GameOver
from engine.commands.flow import Wait
from engine.commands.member_details import ChangeName
from engine.commands.members import ChangeMembers
from engine.commands.party import Transfer
from engine.commands.skins import ChangeTileset, ChangeWindows
from engine.model.actors import Marker
from engine.model.atmosphere import Tone
from engine.model.media import Picture
from engine.rules.entities.population import at_the_title
from engine.rules.reconcile import reconciled
from engine.scene.compose import Scene
from engine.scene.draw import Art, Box, Image, Text
from engine.storage.states import dump_state, load_state
from engine.storage.stripping.stripper import Stripper
from tests.kingdom import kingdom, running
from tests.worlds import E, Game, drawn_map, event


def drawn(game, kind):
    """After saving and loading."""
    state = reconciled(game.project, load_state(dump_state(game.state)))
    items = Scene().compose(game.project, state, OrderedPair(640, 480)).items
    return [item for item in items if isinstance(item, kind)]


def status_of_ada(*script):
    project = kingdom("@..", events=(event((0, 0), "action", *script),))
    ada = project.characters["ada"].evolve(nickname="the Bold", profile="Born at sea.")
    game = Game(project.put(ada)).act().cancel().choose("Status")
    return {each.text for each in drawn(game, Text)}, {each.art_path for each in drawn(game, Image)}


def test_the_status_page_shows_what_a_member_has_been_given():
    changes = (
        ChangeName(who="ada", what="nickname", name="the Wise"),
        ChangeName(who="ada", what="profile", name="Knows {character:bo}."),
        ChangeName(who="ada", what="portrait", portrait="face"),
    )
    away, back = ChangeMembers(who="ada", change="leaves"), ChangeMembers(who="ada", change="leads")
    texts, art = status_of_ada(away, *changes, back)
    assert {"Ada · the Wise", "Knows Bo."} <= texts and art == {"assets/face.png"}
    texts, art = status_of_ada(*changes, *(ChangeName(who="ada", what=each.what) for each in changes))
    assert {"Ada · the Bold", "Born at sea."} <= texts and not art


def test_windows_change_only_in_what_the_command_states():
    def colours(*script):
        return {box.colour for box in drawn(running(*script).cancel(), Box)}

    usual, red = colours(), ChangeWindows(fill="#800000")
    assert colours(red) ^ usual == {"#800000", kingdom("@").settings.skin.fill}
    assert colours(red, ChangeWindows()) == usual


def test_a_tone_shifts_the_inside_of_a_skin_and_not_its_frame():
    project = kingdom("@", events=(event((0, 0), "action", ChangeWindows(picture="skin", tone=Tone(red=9))),))
    project = project.put(Picture(id="skin", name="Skin", role="window_skin", art_path="assets/face.png"))
    pieces = drawn(Game(project).act().cancel(), Image)[:9]
    assert [piece.tone for piece in pieces] == [None] * 4 + [(9, 0, 0, 0, 0)] + [None] * 4


def test_another_tileset_is_drawn_in_an_export_and_until_the_map_is_left():
    events = (
        event((0, 0), "action", ChangeTileset(tileset="tiles", to="snow")),
        event(
            (1, 0), "action", Transfer(marker="far"), Wait(seconds=0.1), Transfer(marker="spot"), name="trip"
        ),
    )
    project = kingdom("@.#.", events=events)
    own = project.tilesets["tiles"]
    snow = own.evolve(id="snow", tiles=(), sheet=own.sheet.evolve(art_path="assets/snow.png"))
    away = drawn_map(".", name="away", markers=(Marker(id="far", name="Far", position=(0, 0)),))
    project = project.evolve(assets=project.assets.set("assets/snow.png", project.assets["assets/tiles.png"]))
    game = Game(Stripper().game(project.put(snow, away)))

    def sheets():
        paths = {blit.art_path for art in drawn(game, Art) for blit in art.batch.blits}
        return paths & {"assets/snow.png", "assets/tiles.png"} & game.project.assets.keys()

    assert sheets() == {"assets/tiles.png"}
    game.act().walk(E, E)
    assert (sheets(), game.at) == ({"assets/snow.png"}, (1, 0))
    game.act().wait(60)
    assert sheets() == {"assets/tiles.png"}


def test_pictures_can_take_the_place_of_the_title_and_of_game_over():
    project = kingdom("@", events=(event((0, 0), "action", GameOver()),))
    pictured = project.with_settings(title_picture="face", shows_title=False, game_over_picture="face")
    for each, words in ((project, {"Test", "Game over"}), (pictured, set())):
        title, over = Game(each), Game(each).act().wait(120)
        title.state = at_the_title(title.state)
        assert {t.text for game in (title, over) for t in drawn(game, Text)} & {"Test", "Game over"} == words
    assert [image.opacity for image in drawn(over, Image)] == [1]
