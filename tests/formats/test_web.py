"""The web export's runtime, server and front end, as far as they need no browser."""

import hashlib
import io
import json
import shutil
import tarfile
import urllib.error
import urllib.request
import zlib
from contextlib import closing, nullcontext
from types import SimpleNamespace

import pytest

from editor.formats.exporting import ship
from editor.formats.shipping import tools, web, web_runtime
from editor.formats.shipping.archives import unzipped, zipped
from editor.formats.shipping.preview import PreviewServer
from editor.formats.shipping.web_plugins import require_fit_for_browsers
from editor.formats.shipping.web_runtime import LOCK, PYODIDE, fetch_runtime, runtime_folder
from editor.shipped_projects import README
from engine import Compass, FileError, Input, load
from engine.player.web.canvas_painter import CanvasPainter
from engine.player.web.controls import BrowserControls
from engine.player.web.game import Game
from engine.player.web.saved_games import BrowserSaveStore
from engine.scene.draw import Art, Batch, Blit, DrawList, Rect
from engine.storage.bundle import save_bundle
from engine.storage.progress import no_progress
from tests.kingdom import kingdom
from tests.media import write
from tests.worlds import E, N, event, world

WHEEL = "pydantic-2.12.5-py3-none-any.whl"
WHEELS = {WHEEL: zipped({"pydantic/__init__.py": b"", "pydantic-2.12.5.dist-info/LICENSE": b"Be kind."})}


def pins(files):
    return {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}


PACKAGES = {
    name: {"file_name": name, "sha256": pin} for name, pin in pins(WHEELS | {"numpy-2.whl": b""}).items()
}
CORE = {
    "pyodide.mjs": b"loader",
    "python_stdlib.zip": zipped({"os.py": b""}),
    LOCK: json.dumps({"info": {}, "packages": PACKAGES}).encode(),
}


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Releases on a server of the test's own, for a computer with an empty cache, no Node and no pip."""

    def put(name, files):
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
            for file, content in {"README": b"", **files}.items():
                entry = tarfile.TarInfo(f"pyodide/{file}")
                entry.size = len(content)
                archive.addfile(entry, io.BytesIO(content))
        return write(tmp_path / "releases" / PYODIDE / f"{name}-{PYODIDE}.tar.bz2", packed.getvalue())

    with closing(PreviewServer(tmp_path / "releases")) as server:
        monkeypatch.setenv("PATH", "")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(tools, "find_spec", lambda name: None)
        monkeypatch.setattr(web_runtime, "tools_folder", lambda: tmp_path / "cache")
        monkeypatch.setattr(tools, "tools_folder", lambda: tmp_path / "cache")
        monkeypatch.setattr(web_runtime, "RELEASES", server.url.rstrip("/"))
        monkeypatch.setattr(web_runtime, "CDN", f"{server.url}cdn")
        monkeypatch.setattr(web_runtime, "CORE", pins(CORE))
        put("pyodide-core", CORE)
        put("pyodide", CORE | WHEELS)
        yield put


def test_without_npm_and_pip_the_runtime_comes_from_the_releases_once(publish, tmp_path):
    assert fetch_runtime(no_progress) == (CORE, WHEELS)
    shutil.rmtree(tmp_path / "releases")
    assert fetch_runtime(no_progress) == (CORE, WHEELS)


@pytest.mark.parametrize(
    ("on_the_cdn", "released"), [(WHEELS[WHEEL], {}), (b"other", WHEELS)], ids=["sound", "spoilt"]
)
def test_without_pip_the_wheels_come_from_the_cdn_if_they_are_as_pinned(
    publish, tmp_path, on_the_cdn, released
):
    publish("pyodide", released)
    write(tmp_path / f"releases/cdn/v{PYODIDE}/full" / WHEEL, on_the_cdn)
    assert fetch_runtime(no_progress).wheels == WHEELS


def test_a_damaged_cache_is_fetched_anew(publish):
    fetch_runtime(no_progress)
    (runtime_folder() / "pyodide.mjs").write_bytes(b"load")
    assert fetch_runtime(no_progress).core == CORE
    assert (runtime_folder() / "pyodide.mjs").read_bytes() == b"loader"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (
            lambda put: put("pyodide-core", CORE | {"pyodide.mjs": b"other"}),
            "its pyodide.mjs is not the expected",
        ),
        (lambda put: put("pyodide", {WHEEL: b"other"}), f"pip: it is not installed. .* its {WHEEL} is not"),
        (lambda put: put("pyodide", {}), f"it has no {WHEEL}"),
        (lambda put: put("pyodide-core", {}).unlink(), "npm: it is not installed. .* the server says 404"),
        (lambda put: (file := put("pyodide-core", CORE)).write_bytes(file.read_bytes()[:99]), "release: "),
    ],
)
def test_a_bad_download_is_refused_and_leaves_no_export(publish, tmp_path, spoil, cause):
    spoil(publish)
    with pytest.raises(FileError, match=cause):
        ship(world("@"), "web", tmp_path / "web")
    assert not (tmp_path / "web").exists()
    assert not (runtime_folder() / WHEEL).exists()


def test_without_node_and_pip_the_export_has_sources_and_its_zip_is_the_folder(publish, tmp_path):
    folder = ship(world("@"), "web", tmp_path / "web")
    files = {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("[!.]*.*")}
    assert unzipped(files.pop("Test.zip")) == files
    (pack,) = (zlib.decompress(content) for name, content in files.items() if name.startswith("code-"))
    code = {name.removeprefix("site-packages/") for name, _ in json.loads(pack.partition(b"\n")[0])}
    assert {
        "engine/player/web/game.py",
        "engine/model/pixel_font.json",
        "pydantic/__init__.py",
        "os.py",
        "sitecustomize.py",
    } <= code
    assert not [name for name in code if name.startswith(("editor", "engine/player/qt"))]
    assert b"Be kind." in files["licences.txt"]
    assert README.with_name("LICENSE").read_bytes() in files["licences.txt"]


@pytest.mark.slow
def test_a_forced_export_replaces_a_changed_page_and_keeps_what_saved_games_may_hold(publish, tmp_path):
    chest = event((0, 0), "action", {"kind": "change_items", "item": "sword"})
    folder = ship(kingdom("@", events=(chest,)), "web", tmp_path / "web")
    (folder / "index.html").write_text("mine")
    with pytest.raises(FileError, match=r"index\.html: it was changed"):
        ship(kingdom("@"), "web", folder)
    (bundle,) = ship(kingdom("@"), "web", folder, force=True).glob("*.twgame")
    assert (set(load(bundle).items), (folder / "index.html").read_bytes() == b"mine") == ({"sword"}, False)


def test_a_plug_in_with_compiled_code_is_refused(publish, tmp_path, monkeypatch):
    monkeypatch.setattr(web, "plugin_sources", lambda project: {"fast/core.so": b""})
    with pytest.raises(FileError, match=r"fast/core.so: a plug-in with compiled code"):
        ship(world("@"), "web", tmp_path / "web")


@pytest.mark.parametrize(
    ("source", "lacking"),
    [
        ("import json, numpy", "numpy"),
        ("from . import maths", "scipy"),
        ("from rain.maths import solve", "scipy"),
        ("from editor.ui import window", "editor"),
        ("import pydantic, engine.model\ntry:\n import numpy\nexcept ImportError:\n pass", None),
    ],
)
def test_a_plug_in_that_could_not_load_in_a_browser_is_refused(source, lacking):
    files = {"rain/__init__.py": source.encode(), "rain/maths.py": b"import scipy.linalg"}
    with pytest.raises(FileError, match=f"imports {lacking},") if lacking else nullcontext():
        require_fit_for_browsers(files, ["rain"])


def test_the_preview_answers_only_on_loopback_and_until_it_is_closed(tmp_path):
    write(tmp_path / "web/core.wasm", b"wasm")
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with closing(PreviewServer(tmp_path / "web")) as preview:
        assert preview.url.startswith("http://127.0.0.1:")
        with fetch(f"{preview.url}core.wasm") as response:
            assert (response.read(), response.headers["Content-Type"]) == (b"wasm", "application/wasm")
        with pytest.raises(urllib.error.HTTPError, match="403") as refusal:
            fetch(urllib.request.Request(preview.url, headers={"Host": "elsewhere.test"}))
        refusal.value.close()
    with pytest.raises(urllib.error.URLError):
        fetch(preview.url)


def test_a_direction_stays_down_while_anything_holds_it():
    controls = BrowserControls()
    controls.browser_key("KeyD", "в", True)
    controls.browser_pads('[[[15, 2], 0.1, -0.2, ""]]')
    controls.browser_key("KeyD", "в", False)
    *_, last = (controls.keypad.sample(True) for _ in range(5))
    assert last == Input(direction=E, run=True)
    controls.browser_pads("[]")
    assert controls.keypad.sample(True) == Input()


@pytest.mark.parametrize(("diagonals", "way"), [(True, Compass.NORTH_EAST), (False, E)])
def test_a_stick_leans_diagonally_only_where_the_game_allows_it(diagonals, way):
    controls = BrowserControls()
    controls.diagonals = diagonals
    controls.browser_pads('[[[], 0.7, -0.6, ""]]')
    controls.browser_key("Numpad1", "End", True)
    assert [controls.keypad.sample(True).direction for _ in range(2)] == [way, Compass.SOUTH_WEST]


def test_a_finger_slides_over_the_cross_and_a_held_button_acts_once():
    controls = BrowserControls()
    for x, y in ((0.9, 0), (0.8, 0.1), (0.2, -0.9), (0, 0)):
        controls.finger(1, "cross", x, y)
    for _ in range(3):
        controls.finger(2, "action", 0, 0)
    sampled = [controls.keypad.sample(True) for _ in range(4)]
    assert sampled == [Input(direction=E), Input(direction=N), Input(action=True), Input()]
    assert not controls.browser_key("F5", "F5", True)


@pytest.mark.parametrize(
    ("error", "cause"), [("QuotaExceededError", "is full"), ("SecurityError", "is blocked")]
)
def test_storage_that_fails_says_why(error, cause):
    store = BrowserSaveStore(SimpleNamespace(store=lambda *_: error, stored=lambda _: "not a save"), "game")
    with pytest.raises(FileError, match=f"slot 3: the browser's storage {cause}"):
        store.write(2, b"{}")
    with pytest.raises(FileError, match="slot 1: it is damaged"):
        store.read(0)


@pytest.mark.parametrize(("rate", "ticks"), [(30, 120), (59.9, 120), (75, 120), (144, 120), (5, 40)])
def test_the_game_keeps_its_speed_on_any_screen_and_slows_down_when_starved(tmp_path, rate, ticks):
    page = SimpleNamespace(
        stored=lambda _: "",
        paint=lambda _: None,
        resize=lambda *_: None,
        stored_under=lambda _: "[]",
        language=str,
    )
    game = Game(page, str(save_bundle(world("@"), tmp_path / "game.twgame")), "[]")
    for _ in range(round(2 * rate)):
        game.frame(1000 / rate, 320, 240, "[]")
    assert ticks - 1 <= game.session.state.tick <= ticks


def test_the_canvas_painter_keeps_a_sheet_until_there_are_too_many():
    painter, square = CanvasPainter({}, {}), Rect(0, 0, 2048, 2048)
    lists = [DrawList(square, [Art(Batch.of(Blit("", square, square)), 0, 0, 1)]) for _ in range(20)]
    names = [stroke[0] for each in lists for _ in range(2) for stroke in painter.strokes(each)]
    assert (names.count("sheet"), names.count("drop")) == (20, 14)
