"""Writes edited classes and enums into the files that they were read from."""

import json
from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element

from editor.formats.importing.files import looks_like_xml
from editor.formats.importing.origins import Origins, TypesOrigin
from editor.formats.tiled.patching.json_tree import JsonNode, JsonTree
from editor.formats.tiled.patching.text_encoding import TextEncoding
from editor.formats.tiled.patching.xml_file import XmlFile
from editor.formats.tiled.type_files import PROJECT_SUFFIX
from editor.formats.tiled.write_types import (
    CustomType,
    add_object_type,
    custom_types,
    serves_in_file,
    type_entry,
)
from engine.model.custom_types import CustomClass, Served
from engine.model.project import Project

Entry = dict[str, Any]


class WrittenTypes:
    """A type that was made here goes into the first project file, if there is one."""

    def __init__(self, project: Project, origins: Origins, is_fixed: Callable[[str], bool]) -> None:
        self._project = project
        self._as_read = Project.empty().put(
            *(each for file in origins.types.values() for each in file.records)
        )
        self._now = {each.id: each for each in custom_types(project)}
        self.files: dict[str, bytes] = {}
        self.settled: set[str] = set()  # the ids of those that the files have, or have lost
        self.serves: dict[str, tuple[Served, ...]] = {}  # of each class in them, as it will be read
        read = {each.id for each in custom_types(self._as_read)}
        new = [each for each in self._now.values() if each.id not in read]
        for path, origin in origins.types.items():
            if not is_fixed(path):
                added, new = (new, []) if path.lower().endswith(PROJECT_SUFFIX) else ([], new)
                self.files[path] = self._content(origin, added)

    def _content(self, origin: TypesOrigin, added: list[CustomType]) -> bytes:
        olds = [type_entry(self._as_read, each) for each in origin.records]
        # What a later file has taken the place of is not this one's to change.
        is_own = [each in custom_types(self._as_read) for each in origin.records]
        records = [self._now.get(each.id) for each in origin.records]
        news = [
            (type_entry(self._project, now) if now else None) if own else old
            for old, now, own in zip(olds, records, is_own, strict=True)
        ]
        for was, now in (*zip(origin.records, records, strict=True), *zip(added, added, strict=True)):
            self.settled.add(was.id)
            if isinstance(now, CustomClass):
                self.serves[now.id] = serves_in_file(now, origin.is_for_objects)
        if json.dumps(olds) == json.dumps(news) and not added:
            return origin.content
        if looks_like_xml(origin.content):
            return _as_xml(origin.content, olds, news)
        return _as_json(origin.content, olds, news, [type_entry(self._project, each) for each in added])


def _as_xml(content: bytes, olds: list[Entry], news: list[Entry | None]) -> bytes:
    text, old, new = XmlFile(content), Element("objecttypes"), Element("objecttypes")
    keys = {}
    for number, (was, now) in enumerate(zip(olds, news, strict=True)):
        for root, entry in ((old, was), (new, now)):
            if entry:
                add_object_type(root, entry)
                keys[root[-1]] = number
    text.nodes |= dict(enumerate(text.children("objecttype")))
    text.apply(old, new, keys)
    return text.content()


def _as_json(content: bytes, olds: list[Entry], news: list[Entry | None], added: list[Entry]) -> bytes:
    encoding = TextEncoding.of(content)
    tree = JsonTree(encoding.decode(content))
    if tree.root.is_object and not tree.root.items("propertyTypes"):
        tree.root.set("propertyTypes", [])
    listed = tree.root.member("propertyTypes") if tree.root.is_object else tree.root
    assert listed is not None
    nodes, kept = listed.items(), []
    last = max((number for node in nodes if isinstance(number := node.get("id"), int)), default=0)
    for node, was, now in zip(nodes, olds, news, strict=True):
        if now:
            _patch(node, was, now)
            kept.append(node)
    kept += [
        listed.new_node(dict(sorted({"id": n, **entry}.items()))) for n, entry in enumerate(added, last + 1)
    ]
    listed.set_items(kept)
    return encoding.encode(tree.text())


def _patch(node: JsonNode, was: Entry, now: Entry) -> None:
    changes = {name: value for name, value in now.items() if json.dumps(value) != json.dumps(was[name])}
    if "useAs" in changes:  # it may also be for what has no class here, such as a tileset
        changes["useAs"] += [
            use for use in node.get("useAs") or () if use not in (*was["useAs"], *now["useAs"])
        ]
    if "members" in changes and node.member("properties"):
        members = changes.pop("members")
        changes["properties"] = [{key.lower(): value for key, value in each.items()} for each in members]
    for name, value in changes.items():
        node.set(name, value)
