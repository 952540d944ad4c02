"""Plays one sound at a time for the designer."""

from editor.ui.state.workspace import Workspace
from engine.model.media import Sound
from engine.player.qt.speaker import Speaker, why_silent


def listen(workspace: Workspace, sound: Sound) -> str:
    """Plays it, or stops it if it is playing. Returns why it cannot be heard, if it cannot."""
    if sound.path not in workspace.project.assets:
        return f"{sound.path} is missing."
    if cause := why_silent():
        return f"There is no sound: {cause}"
    speaker = workspace.findChild(Speaker)
    if speaker is None:
        speaker = Speaker(workspace)
        speaker.noticed.connect(workspace.notice)
    again = speaker.is_playing(sound)
    speaker.hush()
    if not again:
        speaker.play(sound, workspace.project.assets)
    return ""


def hush(workspace: Workspace) -> None:
    if speaker := workspace.findChild(Speaker):
        speaker.hush()
