"""Word's own numbering, so that a list goes on counting when it is edited."""

from itertools import count
from typing import Any

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.parts.numbering import NumberingPart

from briefroom.export.word.elements import element

LIST_LEVELS = 9
INDENT_TWIPS = 340


class Lists:
    def __init__(self, file: Any) -> None:
        try:
            self._numbering = file.part.numbering_part.element
        except NotImplementedError:  # python-docx cannot make the part that a template without lists lacks.
            self._numbering = element("numbering")
            name, package = PackURI("/word/numbering.xml"), file.part.package
            part = NumberingPart(name, CONTENT_TYPE.WML_NUMBERING, self._numbering, package)
            file.part.relate_to(part, RELATIONSHIP_TYPE.NUMBERING)
        bullets, self._numbered = self._define(numbered=False), self._define(numbered=True)
        self._last_list = self._numbering.add_num(bullets)
        self._bullets = self._last_list.numId
        self._free_ids = count(1 + max(map(int, self._numbering.xpath("w:num/@w:numId"))))
        self._running: dict[int, tuple[int, int]] = {}

    def properties(self, depth: int, number: int | None) -> Any:
        level, list_id = min(depth, LIST_LEVELS) - 1, self._bullets
        self._running = {above: state for above, state in self._running.items() if above <= level}
        if number is not None:
            list_id, last = self._running.get(level, (0, -2))
            if number != last + 1:
                list_id = next(self._free_ids)
                start = element("lvlOverride", element("startOverride", val=number), ilvl=level)
                restarted = element("num", element("abstractNumId", val=self._numbered), start, numId=list_id)
                self._last_list.addnext(restarted)
                self._last_list = restarted
            self._running[level] = (list_id, number)
        return element("numPr", element("ilvl", val=level), element("numId", val=list_id))

    def _define(self, *, numbered: bool) -> int:
        free_id = 1 + max(map(int, self._numbering.xpath("w:abstractNum/@w:abstractNumId")), default=0)
        levels = [
            element(
                "lvl",
                element("start", val=1),
                element("numFmt", val="decimal" if numbered else "bullet"),
                element("lvlText", val=f"%{level + 1}." if numbered else "–" if level else "•"),
                element("pPr", element("ind", left=INDENT_TWIPS * (level + 1), hanging=INDENT_TWIPS)),
                ilvl=level,
            )
            for level in range(LIST_LEVELS)
        ]
        definition = element("abstractNum", *levels, abstractNumId=free_id)
        self._numbering.insert_element_before(definition, "w:num", "w:numIdMacAtCleanup")
        return free_id
