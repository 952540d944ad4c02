"""Playing with only a mouse's left button, or only a finger."""

import random

import pytest

from engine import OrderedPair
from engine.commands.dialogue import AskName, AskNumber, Say
from engine.model.items import Item
from engine.model.openings import Opening
from engine.model.recordings import Recording
from engine.rules.entities.population import at_the_title
from engine.rules.menus.listing import MENUS, Entry, Listing
from engine.scene.draw import Box, Hotspot, Rect
from engine.session.game_session import GameSession
from engine.session.links import MemoryHub
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.replayer import replay
from engine.state.screens import Menu
from engine.state.transaction import Transaction
from engine.storage.save_stores import MemorySaveStore
from tests.clicker import CROSS, MENU_BUTTON, WINDOW, Clicker
from tests.engine.test_board_game import board
from tests.kingdom import kingdom, running, with_party
from tests.worlds import Game, event, npc, session_of, world

either = pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
ANYWHERE = OrderedPair(30, 200)


def at_a_menu(*script, touch=False, **more):
    player = Clicker.of(running(*script, **more), touch)
    return player.until(lambda: player.seat.menus)


def with_a_full_bag(touch=False):
    things = [Item(id=f"thing{n:02}", name=f"Thing {n:02}", description="Plain.") for n in range(40)]
    game = Game(kingdom("@").put(*things))
    transaction = Transaction(game.project, game.state)
    transaction.change(game.party, items=game.party.items.merged({thing.id: 1 for thing in things}))
    game.state = transaction.commit()
    return Clicker.of(game, touch).click(MENU_BUTTON, "Items")


def things_shown(player):
    return sorted(int(text[-2:]) for text in player.texts() if text.startswith("Thing"))


@either
def test_from_the_title_to_a_talk_and_into_the_menu_and_out(touch):
    game = Game(world("@...", actors=(npc((3, 0), sprite="doll", script=(Say(text="Hello"),)),)))
    game.state = at_the_title(game.state)
    player = Clicker.of(game, touch)
    assert f"{'Tap' if touch else 'Click'} to choose, to walk and to talk" in player.texts()
    player.click("New game").walk_to((3, 0)).until(lambda: player.seat.prompt.page_complete)
    assert "Hello" in player.texts()
    assert not player.click(ANYWHERE).seat.busy
    assert player.click(MENU_BUTTON, "Status").seat.top_menu == "status"
    assert not player.click(CROSS, CROSS).seat.menus


def test_hovering_moves_the_cursor_and_a_click_that_slides_off_chooses_nothing():
    player = Clicker.of(Game(kingdom("@"))).click(MENU_BUTTON).tell("move", "Equipment")
    assert player.seat.menus[-1].cursor == 2
    assert player.tell("press", "Equipment").tell("release", "Status").seat.top_menu == "party"


@pytest.mark.slow
def test_a_long_list_scrolls_by_the_wheel_and_its_arrows_and_never_under_a_hovering_mouse():
    player = with_a_full_bag()
    rows = len(things_shown(player))
    assert things_shown(player.tell("move", f"Thing {rows - 1:02}"))[0] == 0
    assert things_shown(player.tell("wheel_down", ANYWHERE).tell("wheel_down", ANYWHERE))[0] == 2
    for _ in range(4):
        player.click(OrderedPair(320, 2 * 193))
    assert things_shown(player)[-1] == 39
    assert things_shown(player.click(OrderedPair(320, 2 * 31)))[-1] == 39 - (rows - 1)


def test_a_finger_drags_a_list_without_choosing():
    player = with_a_full_bag(touch=True)
    start, end = player.pixel_of("Thing 08"), player.pixel_of("Thing 02")
    player.tell("press", start).tell("move", end).tell("release", end)
    assert (things_shown(player)[0], player.seat.top_menu) == (6, "items")


@either
def test_a_shop_sells_three_and_a_finger_may_look_before_it_buys(touch):
    player = at_a_menu({"kind": "shop", "goods": ["sword", "potion"]}, touch=touch, party={"gold": 100})
    player.click("Buy").click("Potion") if touch else player.click("Buy").tell("move", "Potion")
    assert player.party.gold == 100
    more = OrderedPair(2 * 176, player.pixel_of("Potion").y)
    player.click(more, more, "Potion")
    assert (player.party.gold, player.party.items["potion"]) == (70, 3)
    assert not player.click(CROSS, "Leave").seat.busy


@either
@pytest.mark.slow
def test_a_name_and_a_number_need_no_keyboard(touch):
    player = at_a_menu(AskName(who="ada"), AskNumber(variable="count", digits=3), touch=touch)
    player.click("Z", "o", "q", "Delete", "Space", "e", "OK").until(lambda: player.seat.top_menu == "number")
    player.click("4", "7", "2", "OK")
    assert (player.party.members[0].given_name, player.state.variables["count"]) == ("Zo e", 472)


@either
def test_a_battle_takes_its_order_and_its_target(touch):
    player = at_a_menu({"kind": "battle", "troop": "slimes"}, touch=touch)
    player.click("Attack")
    right = max(
        (spot for spot in player.drawn.hotspots if spot.entry is not None), key=lambda spot: spot.rect.x
    )
    player.click(right.rect.middle_cell)
    assert [fighter.hp < fighter.max_hp for fighter in player.seat.battle.fighters[2:]] == [False, True]


def test_a_layout_that_marks_nothing_is_given_buttons(monkeypatch):
    def odd(screen):
        return Listing("end_screen", [Entry(word, lambda word=word: screen.close(word)) for word in "abc"])

    monkeypatch.setitem(MENUS, "odd", odd)
    game = Game(world("@"))
    transaction = Transaction(game.project, game.state)
    transaction.seats.change(0, menus=(Menu("odd", numbers=(0,)),))
    game.state = transaction.commit()
    down = OrderedPair(628, 2 * 54)
    assert Clicker.of(game).click(down, down, ANYWHERE).seat.answer == "c"


@pytest.mark.slow
def test_a_held_pointer_keeps_walking_and_a_short_click_does_not():
    rows = "." * 60, "." * 12 + "@" + "." * 47
    assert Clicker.of(Game(world(*rows))).walk_to((15, 1)).party.current_location == (15, 1)
    player = Clicker.of(Game(world(*rows))).tell("press", (15, 1))
    player.until(lambda: player.party.current_location.x > 30).tell("release", ANYWHERE)
    assert player.until(lambda: not player.seat.destination).party.current_location.x < 36


def test_the_goal_is_marked_until_it_is_reached():
    player = Clicker.of(Game(world("@....."))).click((5, 0))

    def is_marked():
        near = Rect(*player.pixel_of((5, 0)), 0, 0).widened(20)
        return any(
            isinstance(item, Box) and near.clipped(item.rect) == item.rect for item in player.drawn.items
        )

    assert is_marked()
    player.wait(60)
    assert not is_marked()


@either
@pytest.mark.slow
def test_a_board_game_rolls_moves_diagonally_and_ends_its_turn(touch):
    player = Clicker.of(Game(board("@.....", "......", "......")), touch)
    player.until(lambda: player.state.turn.phase == "roll").click(ANYWHERE)
    piece = player.until(lambda: player.state.turn.phase == "move").state.turn.piece
    assert (player.walk_to((2, 2)).party.current_location, player.state.turn.points) == ((2, 2), 1)
    assert player.click("End the turn").state.turn.piece != piece
    player.click("Roll").until(lambda: player.state.turn.phase == "move").click((5, 0)).wait(120)
    assert player.state.party(1 - piece).current_location == (3, 0)
    assert not any(seat.destination for seat in player.state.seats)


def test_a_run_by_mouse_rewinds_and_is_recorded():
    chest = event((4, 1), "action", {"kind": "change_items", "item": "sword"})
    project = kingdom("@....", ".##.#", events=(chest,))
    run = Playtest(project, Opening(), MemorySaveStore())
    player = Clicker(GameSession(run)).click((4, 1))
    frame, midway = run.frame, run.state
    player.until(lambda: "sword" in player.party.items).until(
        lambda: player.click(ANYWHERE).seat.busy is False
    )
    assert run.timeline.at(frame).state == midway
    assert run.timeline.at(run.frame).state == run.state
    recording = Recording(id="run", name="Run", steps=run.recorder.steps(run.frame, run.state))
    assert "sword" in replay(project, recording).run.state.party().items


def test_a_guests_clicks_reach_the_host():
    project, hub = kingdom("@...", "...."), MemoryHub(2)
    host, guest = (session_of(project, link) for link in hub.links)
    player = Clicker(guest)
    player.controls.point("press", player.pixel_of((3, 1)))
    player.controls.point("release", player.pixel_of((3, 1)))
    for _ in range(60):
        player.controls.tick(guest)
        host.tick()
    assert host.state == guest.state
    assert host.state.party(1).current_location == (3, 1)


@pytest.mark.slow
@either
def test_in_any_menu_that_clicks_lead_to_the_buttons_cover_no_text_and_there_is_a_way_back(touch):
    dice, seen = random.Random(5), set()
    bag = [{"item": item} for item in ("potion", "sword", "key")]
    player = Clicker.of(Game(with_party(kingdom("@"), items=bag)), touch)
    for _ in range(40):
        player.click(MENU_BUTTON)
        for _ in range(dice.randint(1, 3)):
            spots = [each for each in player.drawn.hotspots if isinstance(each, Hotspot) and each.keys.action]
            if spots and player.seat.menus and player.seat.top_menu != "to_title":
                player.click(*[dice.choice(spots).rect.middle_cell] * (1 + touch))
            seen.add(player.seat.top_menu)
            assert all(rect.right <= WINDOW.x - 22 for rect in player.texts().values()), player.seat.menus
        for _ in range(5):
            if player.seat.menus:
                player.click(CROSS)
        assert not (player.seat.menus or player.state.faults)
    assert len(seen) >= 8


@pytest.mark.slow
def test_a_tall_sprites_head_is_its_own_but_hides_no_ground_and_no_door():
    def said_after_a_click(above, *events):
        giant = npc((3, 2), sprite="giant", script=(Say(text="Giant"),))
        project = world("@....", ".....", ".....", actors=(giant,), events=events)
        sprite = project.sprites["doll"].evolve(id="giant", frame_size=(16, 32))
        player = Clicker.of(Game(project.put(sprite)))
        x, y = player.pixel_of((3, 2))
        prompt = player.walk_to(OrderedPair(x, y - above)).wait(2).seat.prompt
        return prompt and prompt.pages[0][0]

    door = event((3, 1), "enter", Say(text="Door"))
    assert [said_after_a_click(20), said_after_a_click(40), said_after_a_click(20, door)] == [
        "Giant",
        None,
        "Door",
    ]


def test_the_menu_button_makes_way_for_a_timer():
    player = Clicker.of(running({"kind": "start_timer", "time": 90})).wait(5)
    (button,) = player.drawn.hotspots
    assert player.texts() and not any(map(button.rect.clipped, player.texts().values()))
    assert player.click(button.rect.middle_cell).seat.top_menu == "party"
