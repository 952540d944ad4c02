"""A troop's pages in the Database window."""

from editor.session.navigation import go_to_command
from editor.ui.playtest.state import Playback
from engine.commands.battles import BringIn, EndBattle
from engine.state.threads import Address
from tests.window.test_database import clerk  # noqa: F401


def test_pages_are_added_filled_in_halted_at_and_undone(clerk):  # noqa: F811
    clerk.go("Troops", "Ogre")
    for title in ("Bring in an enemy", "End the battle"):
        clerk.click(clerk.field("pages").add)
        clerk.add_command(title, clerk.field("pages", "script"))
    assert [page.script for page in clerk.record.pages] == [(BringIn(),), (EndBattle(),)]
    session = clerk.field("pages").session
    go_to_command(session, Address("ogre", 0))
    clerk.settle()
    assert clerk.field("pages").tabs.currentIndex() == 0
    clerk.click_row(clerk.field("pages", "script").tree, "Bring in the hidden enemies")
    clerk.press("Ctrl+K")
    assert Playback.of(session).breakpoints.commands == {Address("ogre", 0)}
    clerk.press(*["Ctrl+Z"] * 4)
    assert clerk.record.pages == () and clerk.field("pages").form.isHidden()
