"""A client-safe copy of a DOCX file that keeps its formatting."""

from bisect import bisect_right
from collections.abc import Iterator

from briefroom.document.appendix import find_internal_use
from briefroom.document.inline import REDACTED
from briefroom.privacy.detector import Detector
from briefroom.privacy.findings import Detection, Removal, replace
from briefroom.privacy.labelled_cells import find_in_table
from briefroom.privacy.private_parts import CopyRules, Provenance, find_private_parts, rests_on_public_sources
from briefroom.privacy.redaction import find_all, find_for_client, replacement_for
from briefroom.privacy.word_package import Element, Package, attribute, heading_level, local_name, named, remove
from briefroom.privacy.word_tables import clean_tables, rows_of
from briefroom.text.patterns import Span

_TEXT = ("t", "instrText")
_SPACING = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_TEXT_ATTRIBUTES = ("descr", "title", "tooltip", "alt", "string", "instr", "displayText", "anchor", "href")
_TEXT_ATTRIBUTE_OF = {
    **dict.fromkeys(("docPr", "cNvPr", "bookmarkStart"), "name"),
    **dict.fromkeys(("alias", "tag", "tblCaption", "tblDescription", "default", "listEntry", "lvlText"), "val"),
    "listItem": "value",
}
_KEEPS_SPACES = "{http://www.w3.org/XML/1998/namespace}space"
_BLANK_LINK = "about:blank"


class _Story:
    """A part's paragraphs as one text, since Word splits a word into runs wherever it was once edited."""

    def __init__(self, tree: Element, node_names: tuple[str, ...]) -> None:
        # A text box's paragraphs stand inside another paragraph, so each node goes to its nearest one.
        paragraphs: dict[Element, list[Element]] = {}
        for node in named(tree, *node_names):
            if (paragraph := next(node.iterancestors("{*}p"), None)) is not None and not _is_tab_stop(node):
                paragraphs.setdefault(paragraph, []).append(node)
        self._nodes: list[Element] = []
        self._starts: list[int] = []
        self._edited: dict[Element, None] = {}
        self._tree = tree
        self.holds_field_codes = "instrText" in node_names
        self._spans: dict[Element, Span] = {}
        pieces, length = [], 0
        for paragraph, nodes in paragraphs.items():
            level = heading_level(paragraph)
            pieces.append("#" * min(6, level + 1) + " " if level or _is_title(paragraph) else "")
            length += len(pieces[-1])
            start = length
            for node in nodes:
                pieces.append(_SPACING.get(local_name(node), node.text or ""))
                if local_name(node) in _TEXT:
                    self._nodes.append(node)
                    self._starts.append(length)
                length += len(pieces[-1])
            self._spans[paragraph] = (start, length)
            pieces.append("\n")
            length += 1
        self.text = "".join(pieces)

    def table_lines(self) -> set[int]:
        """Where each line that stands in a table starts."""
        spans = (
            span for paragraph, span in self._spans.items() if next(paragraph.iterancestors("{*}tc"), None) is not None
        )
        return {at for start, end in spans for at in range(start, end) if at == start or self.text[at - 1] == "\n"}

    def labelled_cells(self) -> list[Detection]:
        tables = (rows_of(table, self.text, self._spans) for table in named(self._tree, "tbl"))
        return [finding for rows in tables for finding in find_in_table(self.text, rows)]

    def edit(self, edits: list[tuple[int, int, str]]) -> None:
        """Each replacement goes into the first run that it touches, and takes that run's formatting."""
        inside: dict[int, list[tuple[int, int, str]]] = {}
        for start, end, replacement in sorted(edits):
            place = max(0, bisect_right(self._starts, start) - 1)
            while place < len(self._nodes) and self._starts[place] < end:
                offset = self._starts[place]
                if offset + len(self._nodes[place].text or "") > start:
                    inside.setdefault(place, []).append((max(0, start - offset), end - offset, replacement))
                    replacement = ""
                place += 1
        for place, changes in inside.items():
            node, pieces, position = self._nodes[place], [], 0
            for start, end, replacement in changes:
                pieces += [(node.text or "")[position:start], replacement]
                position = end
            node.text = "".join([*pieces, (node.text or "")[position:]])
            if "wordprocessingml" in node.tag:
                node.set(_KEEPS_SPACES, "preserve")
            self._edited[next(node.iterancestors("{*}p"))] = None
        for paragraph in self._edited:
            _remove_if_empty(paragraph)


def clean_docx(
    data: bytes, name: str, detector: Detector, provenance: Provenance | None = None
) -> tuple[bytes, list[Removal]]:
    package = Package(data, name)
    removed = [Removal(0, len(text), "metadata", text, part) for part, text in package.remove_hidden()]
    stories = [story for _, story in _stories(package)]
    texts = [story.text for story in stories]
    rules = CopyRules.of("\n".join(texts), provenance)
    with detector.vocabulary.trusting_earlier_sources(any(map(rests_on_public_sources, texts))):
        # A comment or a header may be all that shows a word of the body to be a name.
        for text in [*(removal.text for removal in removed), *texts]:
            detector.scan(text)
        for story in stories:
            cells = ((story.text[start:end], kind) for start, end, kind in story.labelled_cells())
            detector.learn(cells, context=story.text)
        removed += clean_tables(package, rules)
        for part, story in _stories(package):
            is_margin = part.startswith(("word/header", "word/footer")) or story.holds_field_codes
            own = CopyRules() if is_margin else rules
            dropped = find_private_parts(story.text, own, story.table_lines())
            findings = find_for_client(detector, story.text, dropped, story.labelled_cells())
            edits = [(found.start, found.end, replacement_for(story.text, found, own)) for found in findings]
            labels = find_internal_use(story.text) if rules.is_strict else ()
            story.edit(edits + [(start, end, rules.classification) for start, end in labels])
            removed += _removals(story.text, findings, part)
        for part, tree in package.trees.items():
            removed += (_clean_links if part.endswith(".rels") else _clean_rest)(tree, part, detector)
    return package.save(), removed


def _stories(package: Package) -> list[tuple[str, _Story]]:
    kinds = (("t", *_SPACING), ("instrText",))
    stories = ((part, _Story(tree, node_names)) for part, tree in package.trees.items() for node_names in kinds)
    return [(part, story) for part, story in stories if story.text]


def _clean_links(tree: Element, part: str, detector: Detector) -> Iterator[Removal]:
    for link in tree:
        target = attribute(link, "Target")
        if attribute(link, "TargetMode") == "External" and target != _BLANK_LINK:
            findings = detector.complete(target, detector.scan(target, use_model=False), "query")
            # A link to a file shows the firm's folders.
            if findings or not target.lower().startswith(("http://", "https://", "#")):
                link.set("Target", _BLANK_LINK)
                yield Removal(0, len(target), findings[0].kind if findings else "metadata", target, part)


def _clean_rest(tree: Element, part: str, detector: Detector) -> Iterator[Removal]:
    """Text outside paragraphs: the title, chart labels, alternative text, watermarks, bookmarks."""
    for element in tree.iter():
        name = local_name(element)
        if name in ("title", "v", "f") and (text := element.text) and (findings := find_all(detector, text)):
            element.text = replace(text, findings, lambda finding: REDACTED)
            yield from _removals(text, findings, part)
        for key, value in element.items():
            key_name, text = str(key).rpartition("}")[2], str(value)
            holds_text = key_name in _TEXT_ATTRIBUTES or key_name == _TEXT_ATTRIBUTE_OF.get(name)
            if holds_text and len(text) > 2 and (findings := find_all(detector, text)):
                element.set(key, replace(text, findings, lambda finding: REDACTED))
                yield from _removals(text, findings, part)


def _removals(text: str, findings: list[Detection], part: str) -> list[Removal]:
    return [Removal(*finding, text[finding.start : finding.end], part) for finding in findings]


def _is_title(paragraph: Element) -> bool:
    return any(attribute(style, "val") == "Title" for style in named(paragraph, "pStyle"))


def _is_tab_stop(node: Element) -> bool:
    parent = node.getparent()
    return parent is not None and local_name(parent) == "tabs"


def _remove_if_empty(paragraph: Element) -> None:
    parent = paragraph.getparent()
    if parent is None or any(node.text for node in named(paragraph, *_TEXT)):
        return
    if local_name(parent) == "body" and not named(paragraph, "sectPr", "drawing", "pict", "fldChar"):
        remove(paragraph)
