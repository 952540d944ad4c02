import urllib.request

from PyQt6.QtGui import QDesktopServices

from editor.formats.shipping import web
from engine import FileError


def test_the_preview_serves_the_unsaved_game_at_one_address(designer, monkeypatch):
    def build(project, folder, progress):
        if project.settings.name == "Offline":
            raise FileError("Python for browsers", "it could not be fetched")
        (folder / "index.html").write_text(project.settings.name)

    opened = []
    monkeypatch.setattr(web, "build_web", build)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not opened.append(url.toString()))
    for name in ("First", "Second"):
        designer.give(settings=designer.project.settings.evolve(name=name))
        designer.menu("File", "Preview in browser")
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(opened[0]) as response:
            assert response.read().decode() == name
        assert opened[0] in designer.hint
    designer.give(settings=designer.project.settings.evolve(name="Offline"))
    with designer.answering(designer.clicking("OK", "it could not be fetched")):
        designer.menu("File", "Preview in browser")
    assert opened == [opened[0]] * 2
