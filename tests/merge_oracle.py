"""Random edits to an entity's pages and scripts, with an oracle that knows which entry is which.

`python -m tests.merge_oracle 10000` judges that many merges of each sort, by our driver and by git's lines.
"""

import itertools
import random
import subprocess
import sys
import tempfile
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

from editor.merging.parts import merge_part
from engine.commands.conditions import SwitchIs
from engine.commands.dialogue import Say
from engine.commands.flow import If, Wait
from engine.commands.party import ChangeItems
from engine.model.actors import EntityPage
from engine.rules.entities.intelligences import Idle
from engine.storage.layout import Contested, content_of, read_part
from tests.team import require_git
from tests.worlds import drawn_map, npc

LISTS = {"entity": "pages", "page": "script", "if": "then"}
EDITED = {"say": ("text", "speaker"), "give": ("item", "amount"), "wait": ("seconds",)}
EDITED |= {"if": ("switch",), "page": ("sprite", "speed")}


@dataclass
class Node:
    kind: str
    fields: dict
    entries: list = field(default_factory=list)  # ids


class Version:
    """Nodes by an id that no file holds. Node 0 is the entity."""

    def __init__(self):
        self.nodes, self.moved = {0: Node("entity", {})}, set()

    def parent(self, key):
        return next(owner for owner, node in self.nodes.items() if key in node.entries)

    def inside(self, key):
        return [key, *(inner for entry in self.nodes[key].entries for inner in self.inside(entry))]

    def record(self, key=0):
        node = self.nodes[key]
        return made(node.kind, node.fields, tuple(map(self.record, node.entries)))


def made(kind, fields, entries):
    match kind:
        case "entity":
            return npc((0, 0)).evolve(pages=entries)
        case "page":
            return EntityPage(control=Idle(), script=entries, **fields)
        case "if":
            return If(condition=SwitchIs(**fields), then=entries)
    return {"say": Say, "give": ChangeItems, "wait": Wait}[kind](**fields)


class Author:
    """Writes and edits at random. With `alike`, the first draft repeats a few commands over and over."""

    def __init__(self, seed, alike):
        self.random, self.alike, self.numbers = random.Random(seed), alike, itertools.count(1)
        self.speeds = itertools.cycle(range(4, 31))

    def value(self, name):
        number = next(self.speeds if name == "speed" else self.numbers)
        return number + 1 if name in ("amount", "seconds") else number if name == "speed" else f"v{number}"

    def add(self, version, kind, owner, like=None):
        key = next(self.numbers)
        fields = dict(like or {name: self.value(name) for name in EDITED[kind]})
        version.nodes[key] = Node(kind, fields)
        entries = version.nodes[owner].entries
        entries.insert(self.random.randint(0, len(entries)), key)
        return key

    def draft(self):
        version = Version()
        for _ in range(self.random.randint(1, 3)):
            self.add(version, "page", 0)
        for _ in range(self.random.randint(2, 9)):
            kind = self.random.choice(["say", "say", "give", "give", "wait", "if"])
            twins = [node.fields for node in version.nodes.values() if node.kind == kind != "if"]
            like = self.random.choice(twins) if self.alike and twins and self.random.random() < 0.7 else None
            self.add(version, kind, self.random.choice(self.scripts(version)), like)
        return version

    def scripts(self, version):
        return [key for key, node in version.nodes.items() if node.kind in ("page", "if")]

    def changed(self, base):
        version = deepcopy(base)
        for _ in range(1 if self.alike else self.random.randint(1, 3)):
            key = self.random.choice([key for key in version.nodes if key])
            self.random.choice([self.edit, self.move, self.delete, self.insert])(version, key)
        return version

    def edit(self, version, key):
        name = self.random.choice(EDITED[version.nodes[key].kind])
        version.nodes[key].fields[name] = self.value(name)

    def move(self, version, key):
        owner = version.parent(key)
        version.nodes[owner].entries.remove(key)
        if owner and self.random.random() < 0.3:
            owner = self.random.choice([k for k in self.scripts(version) if k not in version.inside(key)])
        entries = version.nodes[owner].entries
        entries.insert(self.random.randint(0, len(entries)), key)
        version.moved.add(key)

    def delete(self, version, key):
        if version.nodes[0].entries != [key]:
            version.nodes[version.parent(key)].entries.remove(key)
            for inner in version.inside(key):
                del version.nodes[inner]

    def insert(self, version, key):
        kind = version.nodes[key].kind
        self.add(version, kind, 0 if kind == "page" else self.random.choice(self.scripts(version)))


class Clash(Exception):
    """The two sides meant things that cannot both be."""


def three_way(old, own, other):
    if old != own != other != old:
        raise Clash
    return other if own == old else own


def meant(base, ours, theirs):
    """Each node that both sides mean to have, with its fields and its parent."""
    wanted = {}
    for key in {*ours.nodes, *theirs.nodes} - {0}:
        having = [side for side in (ours, theirs) if key in side.nodes]
        if key not in base.nodes:
            wanted[key] = having[0].nodes[key], having[0].parent(key)
        elif len(having) == 2:
            versions = [each.nodes[key].fields for each in (base, ours, theirs)]
            fields = {name: three_way(*(each[name] for each in versions)) for name in versions[0]}
            parent = three_way(*(each.parent(key) for each in (base, ours, theirs)))
            wanted[key] = Node(base.nodes[key].kind, fields), parent
        elif having[0].nodes[key].fields != base.nodes[key].fields:
            raise Clash
    if any(parent and parent not in wanted for _, parent in wanted.values()):
        raise Clash
    return wanted


def may_precede(first, second, owner, base, ours, theirs):
    def order(version):
        entries = version.nodes[owner].entries if owner in version.nodes else []
        return entries.index(first) < entries.index(second) if {first, second} <= set(entries) else None

    old, own, other = order(base), order(ours), order(theirs)
    if own is not None and other is not None:
        return own if own == other else old is None or not old
    stated, silent = (own, theirs) if other is None else (other, ours)
    return stated is not False or bool({first, second} & silent.moved)


def is_right(entity, base, ours, theirs):
    """Whether the merged entity's entries can be given ids so that all is as both sides meant it."""
    try:
        wanted = meant(base, ours, theirs)
    except Clash:
        return False

    def fits(record, key):
        node = wanted[key][0] if key else base.nodes[0]
        entries = getattr(record, LISTS.get(node.kind, ""), ())
        if (not entries and node.kind == "entity") or made(node.kind, node.fields, entries) != record:
            return False
        return lines_up(entries, [], {inner for inner, (_, parent) in wanted.items() if parent == key}, key)

    def lines_up(entries, placed, left, owner):
        if not entries or not left:
            return not entries and not left
        return any(
            all(may_precede(earlier, key, owner, base, ours, theirs) for earlier in placed)
            and type(entries[0]) is type(made(wanted[key][0].kind, wanted[key][0].fields, ()))
            and fits(entries[0], key)
            and lines_up(entries[1:], [*placed, key], left - {key}, owner)
            for key in left
        )

    return fits(entity, 0)


def by_the_driver(base, ours, theirs):
    """The merged map, or None for a conflict."""
    merged = merge_part(base, ours, theirs)
    return None if isinstance(merged, Contested) else merged


def by_lines(base, ours, theirs, path="maps/here.json"):
    require_git()
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("ours", "base", "theirs")]
        for file, part in zip(files, (ours, base, theirs), strict=True):
            file.write_bytes(content_of(part))
        done = subprocess.run(["git", "merge-file", "-p", *files], capture_output=True, check=False)
    return None if done.returncode else read_part(path, done.stdout, path)


def verdict(seed, alike, merge):
    author = Author(seed, alike)
    base = author.draft()
    versions = base, author.changed(base), author.changed(base)
    maps = [drawn_map(".", actors=(version.record(),)) for version in versions]
    if maps[0] in maps[1:] or maps[1] == maps[2]:
        return "alike"  # two of the three files are the same, so that no merge runs at all
    merged = merge(*maps)
    return "conflict" if merged is None else "right" if is_right(merged.actors[0], *versions) else "wrong"


def verdicts(count, alike, merge):
    """Each verdict's seeds."""
    found = {name: [] for name in ("right", "conflict", "wrong", "alike")}
    for seed in range(count):
        found[verdict(seed, alike, merge)].append(seed)
    return found


if __name__ == "__main__":
    for merge, alike in itertools.product((by_the_driver, by_lines), (False, True)):
        found = verdicts(int(sys.argv[1]), alike, merge)
        counts = Counter({name: len(seeds) for name, seeds in found.items()})
        print(merge.__name__, "like commands" if alike else "", dict(counts), found["wrong"][:12], flush=True)
