"""Making a board game in the forms, and playing it in the pane."""

from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest

from editor.document.document import Document
from engine.model.board_game import BOARD_GAME
from tests.engine.test_board_game import ADA, board
from tests.window.test_database import Clerk

Key = Qt.Key


def test_a_game_is_given_turns_and_another_piece_in_its_settings(designer):
    designer.press("F9")
    clerk = Clerk(designer)
    clerk.go("Game settings", "General")
    assert not clerk.field("board").isVisible()
    clerk.choose(clerk.field("move_rules").box, "Board game")
    clerk.click(clerk.field("board", "pieces").add)
    settings = clerk.project.settings
    assert (settings.move_rules, len(settings.board.pieces)) == (BOARD_GAME, 3)
    clerk.click(clerk.field("board", "pieces").add)
    assert not clerk.field("board", "pieces").add.isEnabled()
    clerk.press(*["Ctrl+Z"] * 3)
    assert clerk.project.settings.move_rules == "walking"


def test_diagonal_steps_are_taken_by_two_arrows_and_by_the_number_pad(designer):
    designer.session.open(Document(board("@...", "....", "....", pieces=(ADA,))))
    designer.press("Ctrl+R", *["Ctrl+]"] * 3)
    game, until = designer.bench.playtest.game, designer.qtbot.waitUntil
    designer.click(game)
    until(lambda: bool(designer.game.turn) and designer.game.turn.phase == "roll")
    designer.press("Space")
    until(lambda: designer.game.turn.phase == "move")
    for send in (QTest.keyPress, QTest.keyRelease):
        send(game, Key.Key_Down)
        send(game, Key.Key_Right)
    until(lambda: designer.game.turn.points == 2)
    assert designer.game.party().current_location == (1, 1)
    QTest.keyClick(game, Key.Key_9, Qt.KeyboardModifier.KeypadModifier)
    until(lambda: designer.game.turn.points == 1)
    assert designer.game.party().current_location == (2, 0)
