"""A DOCX file as its parts, and the removal of all that a reader of the page does not see."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from urllib.parse import unquote

from lxml import etree

from briefroom.models import InputError
from briefroom.text.patterns import lazy

Element = etree._Element

MAX_UNPACKED_BYTES = 200_000_000
MAX_PARTS = 5000

# Parts that hold nothing of the page, or whose insides cannot be checked.
_DROPPED_RELATIONSHIP = lazy(
    r"/(?:comments\w*|people|customXml|custom-?[pP]roperties|thumbnail|glossaryDocument|attachedTemplate|oleObject|"
    r"package|aFChunk|vbaProject|mailMerge\w+|recipientData|printerSettings|webextension\w*|origin|"
    r"classificationlabels|documenttasks|control)$"
)
_DROPPED_ELEMENTS = (
    "commentRangeStart commentRangeEnd commentReference moveFromRangeStart moveFromRangeEnd moveToRangeStart "
    "moveToRangeEnd rPrChange pPrChange sectPrChange tblPrChange tblPrExChange trPrChange tcPrChange tblGridChange "
    "numberingChange cellIns cellDel cellMerge trackRevisions rsids docVars mailMerge dataBinding permStart permEnd"
)
_LINK_USERS = ("OLEObject", "objectEmbed", "altChunk", "externalData", "attachedTemplate", "control")
_KEPT_PROPERTIES = ("created", "modified", "language", "title", "Application", "AppVersion", "Pages", "Words")


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def named(root: Element, *names: str) -> list[Element]:
    """By local name, so that strict and transitional documents are treated alike."""
    return list(root.iter(*(f"{{*}}{name}" for name in names)))


def attribute(element: Element, name: str) -> str:
    return next((str(value) for key, value in element.items() if str(key).rpartition("}")[2] == name), "")


def remove(element: Element | None) -> None:
    if element is not None and (parent := element.getparent()) is not None:
        parent.remove(element)


def heading_level(paragraph: Element) -> int:
    """0 for a paragraph that is no heading."""
    style = paragraph.find("{*}pPr/{*}pStyle")
    name = "" if style is None else attribute(style, "val")
    return int(name[-1]) if name[:-1] == "Heading" and name[-1].isdecimal() else 0


def text_of(element: Element) -> str:
    return "".join(map(str, element.itertext())).strip()


class Package:
    def __init__(self, data: bytes, name: str) -> None:
        parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                entries = [entry for entry in archive.infolist() if not entry.is_dir()]
                if len(entries) > MAX_PARTS or sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
                    raise InputError(f"{name} unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB or {MAX_PARTS} parts.")
                self.parts = {entry.filename: archive.read(entry) for entry in entries}
            xml_parts = [part for part in self.parts if part.lower().endswith((".xml", ".rels", ".vml"))]
            self.trees = {part: etree.fromstring(self.parts[part], parser) for part in xml_parts}
        except (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, EOFError, RuntimeError, ValueError):
            raise InputError(f"{name} is damaged, encrypted or not a DOCX file.") from None
        is_word = any(local_name(tree) == "document" for tree in self.trees.values())
        if not is_word or any(getattr(tree.getroottree().docinfo, "doctype", "") for tree in self.trees.values()):
            raise InputError(f"{name} is not a DOCX file that can be redacted.")

    def save(self) -> bytes:
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for part, data in self.parts.items():
                if part in self.trees:
                    data = etree.tostring(self.trees[part], xml_declaration=True, encoding="UTF-8", standalone=True)
                archive.writestr(zipfile.ZipInfo(part), data, zipfile.ZIP_DEFLATED)
        return output.getvalue()

    def remove_hidden(self) -> Iterator[tuple[str, str]]:
        """Accept tracked changes, and drop comments, hidden text, properties and attachments. Yields (part, text)."""
        yield from self._drop_parts()
        for part, tree in self.trees.items():
            if part.startswith("docProps/"):
                hidden = [child for child in tree if local_name(child) not in _KEPT_PROPERTIES]
                yield from ((part, text_of(child)) for child in hidden if re.search(r"[^\W\d]", _property(child)))
            else:
                hidden = list(_deleted_or_hidden(tree))
                yield from ((part, text_of(element)) for element in hidden if text_of(element))
                hidden += named(tree, *_DROPPED_ELEMENTS.split())
            for element in hidden:
                remove(element)
            etree.strip_tags(tree, "{*}ins", "{*}moveTo", "{*}smartTag")
            etree.strip_elements(tree, "{*}smartTagPr")
        yield from self._drop_orphaned_notes()

    def remove_with_attachments(self, part: str, element: Element) -> None:
        """Remove an element of a part, and the pictures and charts that it showed."""
        shown = {attribute(inner, name) for inner in element.iter() for name in ("embed", "id")}
        remove(element)
        shown -= {attribute(picture, "embed") for picture in named(self.trees[part], "blip")}
        for link in list(self.trees.get(_links_of(part), ())):
            if attribute(link, "Id") in shown:
                remove(link)
        list(self._drop_parts())

    def _drop_parts(self) -> Iterator[tuple[str, str]]:
        reached = {"[Content_Types].xml"}
        waiting = [""]
        while waiting:
            owner = waiting.pop()
            folder, links = posixpath.dirname(owner), _links_of(owner)
            reached |= {owner, links}
            for link in list(self.trees.get(links, ())):
                target = posixpath.normpath(posixpath.join(folder, unquote(attribute(link, "Target")))).lstrip("/")
                if _DROPPED_RELATIONSHIP.search(attribute(link, "Type")):
                    self._drop_link(owner, link)
                elif target in self.parts and target not in reached:
                    reached.add(target)
                    waiting.append(target)
        for part in [part for part in self.parts if part not in reached]:
            del self.parts[part]
            tree = self.trees.pop(part, None)
            texts = [f"the attachment {part}"] if tree is None else [text_of(child) for child in tree]
            yield from ((part, text) for text in texts if text)
        for override in list(self.trees.get("[Content_Types].xml", ())):
            if local_name(override) == "Override" and attribute(override, "PartName").lstrip("/") not in self.parts:
                remove(override)

    def _drop_link(self, owner: str, link: Element) -> None:
        remove(link)
        if owner in self.trees:
            for user in named(self.trees[owner], *_LINK_USERS):
                if attribute(user, "id") == attribute(link, "Id"):
                    remove(user)

    def _drop_orphaned_notes(self) -> Iterator[tuple[str, str]]:
        """A footnote whose mark was deleted would stay in the file, unseen."""
        for kind in ("footnote", "endnote"):
            marks = {attribute(mark, "id") for tree in self.trees.values() for mark in named(tree, f"{kind}Reference")}
            for part, tree in self.trees.items():
                for note in list(tree) if local_name(tree) == f"{kind}s" else ():
                    if attribute(note, "type") in ("", "normal") and attribute(note, "id") not in marks:
                        remove(note)
                        yield part, text_of(note)


def _links_of(part: str) -> str:
    folder, file = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{file}.rels")


def _property(element: Element) -> str:
    return "" if text_of(element) in ("false", "true") else text_of(element)


def _deleted_or_hidden(tree: Element) -> Iterator[Element]:
    for change in named(tree, "del", "moveFrom"):
        parent = change.getparent()
        row = parent.getparent() if parent is not None and local_name(parent) == "trPr" else None
        yield change if row is None else row
    for mark in named(tree, "vanish"):
        run = next(mark.iterancestors("{*}r"), None)
        if run is not None and attribute(mark, "val") not in ("0", "false", "off"):
            yield run
