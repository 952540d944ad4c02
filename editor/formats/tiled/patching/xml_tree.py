"""XML as a tree that gives back its text exactly, with all spacing, quotes and comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

_MARKUP = re.compile(
    r"""<(?:!--.*?-->|\?.*?\?>|!\[CDATA\[.*?]]>|!DOCTYPE(?:[^>\[]|\[.*?])*>"""
    r"""|(/?)([^\s/>]+)(?:[^>"']|"[^"]*"|'[^']*')*+>)""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""\s+([^\s=/>]+)\s*=\s*("[^"]*"|'[^']*')""")
_IN_ATTRIBUTES = {"\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_QUOTES = {'"': "&quot;", "'": "&apos;"}


@dataclass(eq=False)
class XmlNode:
    """An element, or with no tag a comment or the like. Its parts, joined, are its text."""

    tag: str
    lead: str = ""  # what stands between it and the markup before it
    head: str = ""
    children: list["XmlNode"] = field(default_factory=list)
    tail: str = ""  # what stands before its end tag
    foot: str = ""  # empty if the head closes it

    @property
    def indent(self) -> str:
        return self.lead.rpartition("\n")[2] if "\n" in self.lead else ""

    def get(self, name: str) -> str | None:
        """An attribute's value."""
        found = self._attribute(name)
        return unescape(found[2][1:-1]) if found else None

    def set(self, name: str, value: str | None, after: tuple[str, ...] = ()) -> None:
        """None takes an attribute out. A new one follows the last that it has of those in `after`."""
        found = self._attribute(name)
        if found and value is None:
            self.head = self.head[: found.start()] + self.head[found.end() :]
        elif found and value is not None:
            self.head = self.head[: found.start(2)] + _quoted(value, found[2][0]) + self.head[found.end() :]
        elif value is not None:
            others = list(_ATTRIBUTE.finditer(self.head))
            before = [each for each in others if each[1] in after] or others
            at = before[-1].end() if before else 1 + len(self.tag)
            self.head = f"{self.head[:at]} {name}={_quoted(value)}{self.head[at:]}"

    def names(self) -> list[str]:
        """Of its attributes."""
        return [each[1] for each in _ATTRIBUTE.finditer(self.head)]

    def _attribute(self, name: str) -> re.Match[str] | None:
        return next((each for each in _ATTRIBUTE.finditer(self.head) if each[1] == name), None)

    def all_of(self, *tags: str) -> list["XmlNode"]:
        """Its children with these tags."""
        return [child for child in self.children if child.tag in tags]

    def is_bare(self, *but: str) -> bool:
        """Whether it has no children, and no attributes other than these."""
        return not self.children and all(each[1] in but for each in _ATTRIBUTE.finditer(self.head))

    def set_content(self, children: list["XmlNode"], tail: str) -> None:
        """With neither, it becomes one tag that closes itself."""
        self.children, self.tail = children, tail
        if (children or tail) and not self.foot:
            self.head, self.foot = self.head[:-2].rstrip() + ">", f"</{self.tag}>"
        elif self.foot and not (children or tail):
            self.head, self.foot = self.head[:-1] + "/>", ""

    def pieces(self) -> Iterator[str]:
        yield self.lead + self.head
        for child in self.children:
            yield from child.pieces()
        yield from (self.tail, self.foot)


def _quoted(value: str, quote: str = '"') -> str:
    return quote + escape(value, {**_IN_ATTRIBUTES, quote: _QUOTES[quote]}) + quote


class XmlTree:
    def __init__(self, text: str) -> None:
        """`text` is known to be well formed."""
        self._top = XmlNode("")
        around, at = [self._top], 0
        for found in _MARKUP.finditer(text):
            between, at = text[at : found.start()], found.end()
            if found[1]:
                closed = around.pop()
                closed.tail, closed.foot = between, found[0]
                continue
            node = XmlNode(found[2] or "", between, found[0])
            around[-1].children.append(node)
            if node.tag and not node.head.endswith("/>"):
                around.append(node)
        self._top.tail = text[at:]
        self.root = next(node for node in self._top.children if node.tag)
        self.line_end = "\r\n" if "\r\n" in text else "\n"
        first = next(iter(self.root.children), None)
        self._is_one_line = first is not None and "\n" not in first.lead
        self._step = first.indent if first else " "

    def text(self) -> str:
        return "".join(self._top.pieces())

    def new_line(self, node: XmlNode, deeper: int = 0) -> str:
        """What begins a line that is so many levels further in than the node."""
        return "" if self._is_one_line else self.line_end + node.indent + self._step * deeper

    def node_like(self, element: Element) -> XmlNode:
        """Without the element's children."""
        node = XmlNode(element.tag, head=f"<{element.tag}/>")
        for name, value in element.attrib.items():
            node.set(name, value)
        self.set_text(node, element.text or "")
        return node

    def set_text(self, node: XmlNode, text: str) -> None:
        node.set_content([], escape(text, {"\r": "&#13;"}).replace("\n", self.line_end))

    def set_children(self, parent: XmlNode, children: list[XmlNode]) -> None:
        """Those that come from elsewhere are indented as the file is."""
        had = set(parent.children)
        lead = self.new_line(parent, 1)
        if siblings := [child for child in parent.children if child.tag and not child.lead.strip()]:
            lead = siblings[0].lead
        for child in children:
            if child not in had:
                self._move(child, lead)
        tail = parent.tail if parent.children else parent.tail.rstrip() + self.new_line(parent)
        parent.set_content(children, tail if children else tail.strip())

    def _move(self, node: XmlNode, lead: str) -> None:
        was, node.lead = node.indent, lead
        if node.children and node.indent != was:
            node.tail = node.tail.rstrip() + self.new_line(node)
            for child in node.children:
                if not child.lead.strip():
                    self._move(child, self.new_line(node, 1))
