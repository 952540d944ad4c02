"""JSON as a tree that gives back its text exactly. A value is taken apart only when it is looked into."""

import json
import re
from dataclasses import dataclass
from typing import Any

_SPACE = re.compile(r"[ \t\r\n]*")
_COLON = re.compile(r"[ \t\r\n]*:[ \t\r\n]*")
_PLAIN_LIST = re.compile(r'\[[^\[\]{"]*]')
_DECODER = json.JSONDecoder()


@dataclass(frozen=True)
class JsonStyle:
    line_end: str = "\n"  # empty for a file that is all one line
    step: str = " "
    colon: str = ":"
    escapes_slashes: bool = False

    @staticmethod
    def of(text: str) -> "JsonStyle":
        line_end = "\r\n" if "\r\n" in text else "\n"
        indented, colon = re.search(r"\n([ \t]+)", text), re.search(r'"( ?: ?)', text)
        return JsonStyle(
            line_end if "\n" in text.strip() else "",
            indented[1] if indented else "",
            colon[1] if colon else ":",
            "\\/" in text,
        )

    def written(self, value: Any, indent: str) -> str:
        """As it stands on a line with this indentation."""
        step = self.step if self.line_end else None
        text = json.dumps(value, ensure_ascii=False, indent=step, separators=(",", self.colon))
        if self.escapes_slashes:
            text = text.replace("/", "\\/")
        return text.replace("\n", self.line_end + indent)


@dataclass(eq=False)
class _Entry:
    lead: str
    name: str | None  # None in a list
    label: str  # the name as written, with its colon
    node: "JsonNode"
    trail: str = ""  # between the value and its comma


class JsonNode:
    def __init__(self, text: str, style: JsonStyle, indent: str = "") -> None:
        """`text` is one valid value, which begins on a line with this indentation."""
        self._text, self.style, self.indent = text, style, indent
        self._entries: list[_Entry] | None = None
        self._tail = ""

    @property
    def is_object(self) -> bool:
        return self._text.startswith("{")

    @property
    def is_list(self) -> bool:
        return self._text.startswith("[")

    def text(self) -> str:
        if self._entries is None:
            return self._text
        entries = ",".join(f"{e.lead}{e.label}{e.node.text()}{e.trail}" for e in self._entries)
        return f"{self._text[0]}{entries}{self._tail}{self._text[-1]}"

    def set_text(self, text: str) -> None:
        self._text, self._entries = text, None

    def value(self) -> Any:
        return json.loads(self.text())

    def member(self, name: str) -> "JsonNode | None":
        return next((entry.node for entry in self._split() if entry.name == name), None)

    def get(self, name: str) -> Any:
        """A member's value, or None."""
        member = self.member(name)
        return member.value() if member else None

    def set(self, name: str, value: Any) -> None:
        """None takes a member out. A new one goes by the alphabet, as Tiled has them."""
        entries = self._split()
        if value is None:
            self._set_entries([entry for entry in entries if entry.name != name])
        elif member := self.member(name):
            member.set_text(self.style.written(value, member.indent))
        else:
            at = next((n for n, entry in enumerate(entries) if (entry.name or "") > name), len(entries))
            label = self.style.written(name, "") + self.style.colon
            added = _Entry(self._later_lead(), name, label, self.new_node(value))
            self._set_entries([*entries[:at], added, *entries[at:]])

    def names(self) -> list[str]:
        return [entry.name or "" for entry in self._split()]

    def items(self, name: str | None = None) -> list["JsonNode"]:
        """Those of the list that it is, or that its member of this name is."""
        holder = self if name is None else self.member(name)
        return [entry.node for entry in holder._split()] if holder and holder.is_list else []

    def set_items(self, nodes: list["JsonNode"]) -> None:
        had, lead = {entry.node: entry for entry in self._split()}, self._later_lead()
        self._set_entries([had.get(node) or _Entry(lead, None, "", node) for node in nodes])

    def new_node(self, value: Any) -> "JsonNode":
        """One that is indented to stand in this one."""
        indent = _indent_after(self._later_lead(), self.indent)
        return JsonNode(self.style.written(value, indent), self.style, indent)

    def _later_lead(self) -> str:
        """What stands before an entry that is not the first."""
        entries = self._split()
        if len(entries) > 1 or (entries and "\n" in entries[0].lead):
            return entries[-1].lead
        return self.style.line_end and self.style.line_end + self.indent + self.style.step

    def _set_entries(self, entries: list[_Entry]) -> None:
        old, later = self._split(), self._later_lead()
        if old and entries and old[0] is not entries[0]:
            entries[0].lead, old[0].lead = old[0].lead, later
        if not entries:
            self._tail = ""
        elif not old:
            self._tail = self.style.line_end and self.style.line_end + self.indent
        self._entries = entries

    def _split(self) -> list[_Entry]:
        if self._entries is not None or not (self.is_object or self.is_list):
            return self._entries or []
        text, at, entries = self._text, 1, []
        while (start := _end_of(_SPACE, text, at)) < len(text) - 1:
            lead, name, begin = text[at:start], None, start
            if self.is_object:
                name, after = _DECODER.raw_decode(text, start)
                begin = _end_of(_COLON, text, after)
            plain = _PLAIN_LIST.match(text, begin)
            end = plain.end() if plain else _DECODER.raw_decode(text, begin)[1]
            node = JsonNode(text[begin:end], self.style, _indent_after(lead, self.indent))
            entries.append(_Entry(lead, name, text[start:begin], node))
            at = end
            if text[comma := _end_of(_SPACE, text, end)] == ",":
                entries[-1].trail, at = text[end:comma], comma + 1
        self._entries, self._tail = entries, text[at:-1]
        return entries


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


def _indent_after(lead: str, otherwise: str) -> str:
    return lead.rpartition("\n")[2] if "\n" in lead else otherwise


class JsonTree:
    def __init__(self, text: str) -> None:
        """`text` is known to be valid."""
        start, end = len(text) - len(text.lstrip()), len(text.rstrip())
        self._around = text[:start], text[end:]
        self.root = JsonNode(text[start:end], JsonStyle.of(text))

    def text(self) -> str:
        return self.root.text().join(self._around)
