"""One round for each reader. It returns whether the damaged input was taken; any exception is a bug."""

import json
import shutil
import struct
import zlib
from contextlib import suppress
from functools import cache
from types import SimpleNamespace

import zstandard

from editor.analysis.checks import examine
from editor.analysis.disputes import disputes, sides_in_words
from editor.document.document import Document
from editor.formats.gettext.languages import language_for
from editor.formats.gettext.read import read_catalogue
from editor.formats.gettext.take import take_catalogue
from editor.formats.gettext.write import po_file
from editor.formats.report import Report
from editor.formats.shipping.archives import unzipped, zipped
from editor.formats.tables.changes import table_changes
from editor.formats.tables.columns import TABULAR, table_name
from editor.formats.tables.write import table_csv
from editor.formats.tables.write_workbook import workbook
from editor.formats.tiled.write import tiled_files
from editor.merging.conflicts import settled
from editor.merging.driver import merge_files
from editor.recovery.journal import JournalWriter, read_journal
from editor.render.layers import pixel_bounds
from editor.render.picture import render_map
from engine import FileError, Input, OrderedPair, load, new_game
from engine.model.formulas.evaluation import Figures, work_out
from engine.model.formulas.fields import checked
from engine.model.formulas.vocabulary import FIGURES
from engine.model.geometry import STRAIGHT
from engine.model.limits import MAX_NUMBER
from engine.rules.entities.population import CannotStartError
from engine.scene.compose import Scene
from engine.session.runs import PlainRun
from engine.state.game import Request
from engine.state.transaction import Transaction
from engine.storage.layout import changes_between, content_of, parts_of, read_part, with_parts
from engine.storage.save_stores import MemorySaveStore
from engine.storage.states import dump_state
from tests.formats import test_ldtk as ldtk
from tests.formats import test_ldtk_rules as ldtk_ruled
from tests.formats.desk import Desk
from tests.frozen import FROZEN
from tests.fuzz.spoiling import places, spoil, spoil_bytes, spoil_json, spoil_words
from tests.worlds import to_files

CONTESTED = "maps/zoo.json"


@cache
def _sound():
    return load(FROZEN / "project")


@cache
def _files():
    return to_files(_sound())


def _pick_file(dice):
    """Larger files have more that can go wrong."""
    return dice.choices(list(_files()), [min(len(content), 3000) for content in _files().values()])[0]


def _play(dice, run):
    scene = Scene()
    for tick in range(40):
        keys = Input(0, dice.choice([None, *STRAIGHT]), dice.random() < 0.4, dice.random() < 0.05)
        run.advance((keys,))
        if tick % 8 == 0:
            scene.compose(run.project, run.state, OrderedPair(320, 240))
    dump_state(run.state)


def _use(dice, project):
    """What has loaded can be checked, drawn, played and saved."""
    examine(project)
    for game_map in project.maps.values():
        render_map(project, game_map, scale=min(1, 128 / max(pixel_bounds(game_map)[2:])))
    with suppress(CannotStartError):
        _play(dice, PlainRun(project, new_game(project), MemorySaveStore()))
    for path, part in changes_between(parts_of(_sound()), parts_of(project)).items():
        assert part is None or read_part(path, content_of(part), path) == part, path
    return True


def _with_file(path, content):
    try:
        return with_parts(_sound(), {path: read_part(path, content, path)})
    except FileError:
        return None


def project(dice, _):
    path = _pick_file(dice)
    loaded = _with_file(path, spoil(dice, _files()[path]))
    return bool(loaded) and _use(dice, loaded)


def folder(dice, scratch):
    root, path = shutil.copytree(FROZEN / "project", scratch / "project"), _pick_file(dice)
    (root / path).write_bytes(content := spoil(dice, _files()[path]))
    try:
        document = Document.open(root)
    except FileError as error:
        assert "newer Tilewright" in str(error)
        return False
    document.commit("Rename", document.project.put(_sound().switches["lever"].evolve(id="other")))
    document.save()
    assert (root / path).read_bytes() == content
    return _use(dice, document.project) and not document.damaged


def bundle(dice, scratch):
    (scratch / "game").write_bytes(spoil_bytes(dice, (FROZEN / "game.twgame").read_bytes()))
    try:
        loaded = load(scratch / "game")
    except FileError:
        return False
    return loaded == _sound() or _use(dice, loaded)


def saved_game(dice, _):
    store, transaction = MemorySaveStore(), Transaction(_sound(), new_game(_sound()))
    store.write(0, spoil(dice, dice.choice(sorted(FROZEN.glob("*.json"))).read_bytes()))
    transaction.seats.change(0, request=Request("load"))
    run = PlainRun(_sound(), transaction.commit(), store)
    run.advance((Input(),))
    taken = run.state.tick != 1
    _play(dice, run)
    return taken


def _spoilt_entry(dice, entry):
    end = 4 + struct.unpack_from("<I", entry)[0]
    told, blobs = entry[4:end], entry[end:]
    told, blobs = (spoil(dice, told), blobs) if dice.random() < 0.6 else (told, spoil_bytes(dice, blobs))
    return struct.pack("<I", len(told)) + told + blobs


def journal(dice, scratch):
    """The checksum is made right again, or nothing but the tear would be tried."""
    file, zoo = scratch / "journal", _sound().maps["zoo"]
    edited = _sound().put(zoo.evolve(name="Park", overrides=zoo.overrides.with_cells({(1, 1): 0x1FF})))
    JournalWriter(file).write(scratch, _sound(), edited.with_settings(name="Later"))
    magic, _, rest = file.read_bytes().partition(b"\n")
    entries = []
    while rest:
        end = 8 + struct.unpack_from("<I", rest)[0]
        entries.append(zstandard.decompress(rest[8:end]))
        rest = rest[end:]
    if dice.random() > 0.15:  # few damaged journals can be read, so some are left whole
        number = dice.randrange(len(entries))
        entries[number] = _spoilt_entry(dice, entries[number])
    frames = (
        struct.pack("<II", len(each), zlib.crc32(each)) + each for each in map(zstandard.compress, entries)
    )
    content = magic + b"\n" + b"".join(frames)
    file.write_bytes(spoil_bytes(dice, content) if dice.random() < 0.1 else content)
    try:
        unsaved = read_journal(file)
    except FileError:
        return False
    return not unsaved.torn and _use(dice, unsaved.applied_to(dice.choice([_sound(), None])))


def formula(dice, _):
    text = b"max(1, a.attack * 2 - b.defence) / sqrt({variable:count} % 3) + floor(-a.hp) * (a.mp >= 1.5)"
    for _ in range(dice.randint(1, 3)):
        text = dice.choice([spoil_words, spoil_bytes])(dice, text)
    try:
        text = checked(text.decode(errors="surrogateescape"))
    except ValueError:
        return False
    figures = {name: dice.choice([0, 1, MAX_NUMBER]) for name in FIGURES}
    assert (
        0
        <= work_out(text, Figures(figures, figures, SimpleNamespace(read=lambda *_: -MAX_NUMBER)))
        <= MAX_NUMBER
    )
    return True


@cache
def _as_tiled():
    return dict(tiled_files(_sound(), Report()))


def _import(dice, desk, file):
    return desk.bring(file) is not None and _use(dice, desk.project)


def tiled(dice, scratch):
    desk, files = Desk(scratch / "desk"), dict(_as_tiled())
    name = dice.choice([name for name in files if name.endswith((".tmx", ".tsx", ".world"))])
    files[name] = spoil(dice, files[name])
    for each, content in files.items():
        (desk.folder / each).parent.mkdir(exist_ok=True)
        (desk.folder / each).write_bytes(content or b"")
    return _import(dice, desk, desk.folder / ("zoo.tmx" if name.endswith(".tsx") else name))


def ldtk_project(dice, scratch):
    desk = Desk(scratch / "desk")
    entity = {"__identifier": "Player", "px": [8, 8], "width": 16, "defUid": 5}
    entity["fieldInstances"] = [{"__identifier": "hp", "__type": "Int", "__value": 3}]
    tiles = [ldtk.tile("#", 0, 0), ldtk.tile("~", 16, 0, f=1, a=0.5)]
    grid = ldtk.layer("IntGrid", intGridCsv=[1, 0, 2, 0, 0, 1], autoLayerTiles=tiles)
    file = ldtk.project(desk, ldtk.level(ldtk.layer("Entities", entityInstances=[entity]), grid, worldX=16))
    file.write_bytes(spoil(dice, file.read_bytes()))
    return _import(dice, desk, file)


def ldtk_rules(dice, scratch):
    desk, rule = Desk(scratch / "desk"), ldtk_ruled.rule
    stamp = rule(4, [0, 0, 0, 1, -2, 0, 0, 1000001, 0], [2, 3], tileMode="Stamp", pivotX=0.5, flipX=True)
    noisy = {"perlinActive": True, "perlinSeed": 5, "perlinScale": 0.2, "perlinOctaves": 2, "chance": 0.9}
    spaced = {"xModulo": 2, "yModulo": 1, "xOffset": 1, "checker": "Horizontal", "outOfBoundsValue": 1}
    loose = {"tileXOffset": 2, "tileRandomYMin": -2, "tileRandomYMax": 2, "alpha": 0.5}
    group = ldtk_ruled.group(3, stamp, rule(5, [0], [1], [4], **noisy, **spaced, **loose), isOptional=True)
    instance = {"optionalRules": [3], "autoLayerTiles": [ldtk.tile("#", 3, 0)] * dice.randrange(2)}
    definition = {"gridSize": 16, "tilePivotX": 0, "biomeFieldUid": 40}
    file = ldtk_ruled.ruled_file(desk, group, instance=instance, definition=definition, jsonVersion="1.5.3")
    file.write_bytes(spoil(dice, file.read_bytes()))
    return _import(dice, desk, file)


def table(dice, scratch):
    kind = dice.choice(TABULAR)
    file = scratch / f"{table_name(kind)}.csv"
    file.write_bytes(spoil(dice, table_csv(_sound(), kind)))
    changes = table_changes(_sound(), [file])
    return not changes.report.refused and _use(dice, changes.project)


def book(dice, scratch):
    files = unzipped(workbook(_sound(), [dice.choice(TABULAR)]))
    name = dice.choice([*files, *["xl/worksheets/sheet1.xml"] * len(files)])
    (scratch / "book.xlsx").write_bytes(zipped(files | {name: spoil(dice, files[name])}))
    changes = table_changes(_sound(), [scratch / "book.xlsx"])
    return not changes.report.refused and _use(dice, changes.project)


def translation(dice, scratch):
    (scratch / "fr.po").write_bytes(spoil(dice, _as_po()))
    try:
        catalogue = read_catalogue(scratch / "fr.po")
    except FileError:
        return False
    language = take_catalogue(_sound(), catalogue, language_for(_sound(), catalogue)).language
    po_file(_sound().put(language), language)
    return _use(dice, _sound().put(language))


@cache
def _as_po():
    """Its header and the few entries round the translated one, so that damage often falls on that."""
    header, *entries = po_file(_sound(), _sound().languages["fr"]).split(b"\n\n")
    return b"\n\n".join([header, *entries[:2], *(entry for entry in entries if b"Bonjour" in entry)])


def _settle(dice, loaded):
    for dispute in disputes(loaded):
        sides_in_words(loaded, dispute)
        try:
            _use(dice, settled(loaded, dispute.path, dispute.conflict, take_other=True))
        except ValueError:
            assert settled(loaded, dispute.path, dispute.conflict, take_other=False) != loaded
    return _use(dice, loaded)


def merge(dice, scratch):
    path = dice.choice([CONTESTED, "maps/here.json", "project.json", _pick_file(dice)])
    versions = [scratch / name for name in ("base", "ours", "theirs")]
    for file in versions:
        tries = (spoil(dice, _files()[path]) for _ in range(dice.choice([1, 20, 20, 20])))
        file.write_bytes(
            next((each for each in tries if _with_file(path, each)), spoil(dice, _files()[path]))
        )
    before, all_sound = versions[1].read_bytes(), all(_with_file(path, f.read_bytes()) for f in versions)
    try:
        merge_files(*versions, dice.choice([path, ""]))
    except FileError:
        assert versions[1].read_bytes() == before
        return False
    merged = _with_file(path, versions[1].read_bytes())
    assert merged or not all_sound
    return bool(merged) and _settle(dice, merged)


def conflicts(dice, _):
    path = dice.choice([CONTESTED, "maps/here.json", "project.json", "tilesets/tiles.json"])
    document, at = json.loads(_files()[path]), []
    node = document
    while node and isinstance(node, dict | list) and dice.random() < 0.85:
        key = dice.choice(list(node) if isinstance(node, dict) else range(len(node)))
        node = node[key]
        at.append(key if isinstance(key, str) else node.get("id", "0") if isinstance(node, dict) else "0")
    holder, key = dice.choice(list(places(document)))
    conflict = {"at": at, "other": dice.choice([node, holder[key], None])}
    conflict |= {"cells": [[1, 1, dice.getrandbits(32)]]} if dice.random() < 0.2 else {}
    loaded = _with_file(
        path,
        json.dumps(
            document | {"conflicts": [json.loads(spoil_json(dice, json.dumps(conflict).encode()))]}
        ).encode(),
    )
    return bool(loaded) and _settle(dice, loaded)


READERS = (
    project,
    folder,
    bundle,
    saved_game,
    journal,
    formula,
    tiled,
    ldtk_project,
    ldtk_rules,
    table,
    book,
    translation,
    merge,
    conflicts,
)
