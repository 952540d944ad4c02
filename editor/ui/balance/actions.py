"""Measuring the game's balance."""

from editor.session.actions import Action
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.balance.state import Balance


@Action("balance.run", "Measure the balance", "mdi6.scale-balance", "Ctrl+Alt+B")
def measure_balance(session: Session) -> None:
    """Plays the whole game as a hasty, an ordinary and a thorough player, and plots how they fare."""
    session.requests.show_panel.emit(WindowArea.BALANCE)
    balance = Balance.of(session)
    if not balance.is_current and (balance.is_stale or not balance.process):
        balance.start()
    session.requests.focus.emit(WindowArea.BALANCE)


@Action("balance.go", "Go to this point of the game", "mdi6.target", enabled=lambda s: Balance.of(s).chosen)
def go_to_point(session: Session) -> None:
    """Shows the battle or the map that is chosen in the Balance panel."""
    Balance.of(session).go_there()
