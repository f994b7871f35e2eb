"""Who runs a company, from a report's list of officers and its signatures, and who sits on its board."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from briefroom.companies.profile import AsOf, Person
from briefroom.filings.blocks import FilingBlock
from briefroom.filings.outline import Piece, in_section
from briefroom.text.names import is_legal_form
from briefroom.text.patterns import lazy, word_set
from briefroom.text.tables import split_row
from briefroom.text.words import ENGLISH_FUNCTION_WORDS

_WORD = r"[A-ZÀ-Þ][\w’'-]+|(?:[A-Z]\.){1,3}|[(“\"][A-Z]\w+[)”\"]"
NAME = rf"(?:{_WORD})(?: (?:{_WORD}|van|von|der|den|de|del|da|di|la)){{0,4}} [A-ZÀ-Þ][\w’'-]*\w(?:,? Jr\.|,? Sr\.)?"
_OPENS_TITLE = (
    r"(?:Co-)?(?:Chair\w*|Vice|President|Chief|Executive(?! Committee)|Senior|Group|General (?:Counsel|Manager)|Head"
    r"|Global|Managing|Corporate|Interim|Acting|Founder|Finance Director|Controller|Treasurer|Secretary|Principal"
    r"|[CES][A-Z]{1,2}[OP])"
)
TITLE_STARTS = lazy(rf"\b{_OPENS_TITLE}\b")
_TITLE_ENDS = lazy(
    r"[,;]? \(?(?:since|effective|from|in|on|until|a position|having|has|was|is|who|which|where|with|prior|to|as|after"
    r"|he|she|joined|succeeding|replacing|reporting|responsible|and (?:has|was|is|as|a|will|had|served))\b"
    r"|,? (?:and )?(?:M[rs]s?|Dr)\.| of the (?:Company|Firm|Registrant|Corporation)\b|\s?[—–] ?(?:M[rs]s?|Dr)\."
    r"|(?<![A-Z]\.[A-Z])(?<!Inc)(?<!Sr)\.(?: |$)| \(| \||;? (?=[a-z]+ [a-z]+ [a-z]+)"
    r"|,? (?:[A-Z][a-z]+ )?(?:\d+, )?\d{4}"
)
_NOT_IN_A_NAME = ENGLISH_FUNCTION_WORDS - {"a", "i", "s", "t", "may", "will", "he", "an", "so"} | word_set(
    "name age position positions title officer officers executive president vice chief chair chairman senior director "
    "directors board committee company business experience corporate global group financial principal information "
    "general counsel head office international services operations management member independent nominee date capacity "
    "signature secretary controller report annual form item stock compensation skills qualifications governance class "
    "ceo cfo coo mr ms mrs messrs key career highlights background summary current prior former lead public boards"
)
_HONORIFIC = r"(?:(?:M[rs]s?|Dr|Sir|Dame|Prof)\.? )?"
_ENTRY = lazy(rf"{_HONORIFIC}({NAME})(?:,? (?:M\.D\.|Ph\.D\.?|J\.D\.|CPA))*(.*)")
_AGE = lazy(r"\W{0,4}(?:[Aa]ge:? )?[2-9]\d\b")
_PAST = lazy(r"\b(?:[Ff]ormer(?:ly)?|[Pp]reviously|[Pp]rior to|[Rr]etired|[Ff]rom \w* ?\d{4})\b")
_AT_ANOTHER_COMPANY = lazy(r"^(?!.*(?:Chief|Vice)).* of .* (?:Inc|Ltd|LLC|Corp)\b")
_PAY_TABLE = lazy(r"\| Name (?:and|&) Principal Position", re.I)
_ON_THE_BOARD = lazy(r"(?<!Managing )(?<!Finance )\bDirector\b(?! of (?!the ))|\bChair")
_SIGNED = lazy(r"/s/ ?", re.I)
_DIRECTOR_SINCE = lazy(r"director since|joined (?:the|our) board|board member since", re.I)
# What may stand after an office that is the whole company's: not ", Optum" or " of Asset Management".
_WHOLE_COMPANY = rf"(?=$| ?[(;/]| (?:and|&) |, (?:and |& |Director|{_OPENS_TITLE})| of the (?:Company|Group))"
OFFICES = {
    "ceo": r"Chief Executive(?: Officer)?+|CEO",
    "cfo": r"Chief Financ(?:ial|e) Officer|CFO|Finance Director",
    "coo": r"Chief Operat(?:ing|ions) Officer|COO",
}
_HOLDS = {key: lazy(rf"(?<!Deputy )(?<!Former )\b(?:{t}){_WHOLE_COMPANY}", re.I) for key, t in OFFICES.items()}
_SIGNS_AS = {"ceo": "principal executive officer", "cfo": "principal financial (?:and accounting )?officer"}
_LONGEST_TITLE = 110
_SIGNATURE_CHARACTERS = 260
_SMALLEST_BOARD = 3
_ENTRY_PIECES = 3
_BIOGRAPHY_PIECES = 12


def is_name(text: str) -> bool:
    said = re.findall(r"[^\W\d]+", text.lower())
    return bool(re.fullmatch(NAME, text)) and _NOT_IN_A_NAME.isdisjoint(said) and not is_legal_form(said[-1])


def surname(name: str) -> str:
    said = [word for word in re.findall(r"[\w’'-]{2,}", name.casefold()) if word not in ("jr", "sr", "ii", "iii", "iv")]
    return said[-1] if said else ""


def same_person(one: str, other: str) -> bool:
    """J. Duato is Joaquin Duato, and C. Douglas McMillon is Doug McMillon. Erik Nordstrom is not Peter Nordstrom."""
    initials = [{word[0] for word in name.casefold().split()[:-1]} for name in (one, other)]
    firsts = [name.casefold().split()[0] for name in (one, other)]
    agree = not all(initials) or any(firsts[at][0] in initials[1 - at] for at in (0, 1))
    return surname(one) == surname(other) and agree


def office_of(title: str) -> str:
    """One of OFFICES, if the title is that office for the whole company."""
    return next((key for key, pattern in _HOLDS.items() if pattern.search(title)), "")


def title_in(text: str) -> str:
    """The first title, up to where the sentence goes on: "is Chief Risk Officer since 2013" gives three words."""
    start = TITLE_STARTS.search(text)
    if not start or _PAST.search(text, 0, start.start()):
        return ""
    title = _TITLE_ENDS.split(text[start.start() :], maxsplit=1)[0].strip(" ,;—–-&").removesuffix(" and")
    return title if len(title) <= _LONGEST_TITLE else title[:_LONGEST_TITLE].rpartition(",")[0].rstrip(" ,&")


def read_officers(pieces: Sequence[Piece], written: AsOf | None) -> list[Person]:
    """The CEO and the CFO first, then the others in the report's order. It works on plain text too."""
    listed = list(_listed(in_section(pieces, "officers"), written))
    listed = max(listed, list(_listed(_best_paid(pieces), written)), key=len)
    signers = list(_signers(pieces, written))
    for office in ("cfo", "ceo"):
        signer = _signer_in(office, signers)
        known = [one for one in listed if (same_person(one.name, signer.name) if signer else one.office == office)]
        if signer and known and known[0].office == office:
            chief = [known[0]]
        elif signer:
            chief = [replace(signer, office=office, name=max([*known[:1], signer], key=lambda p: len(p.name)).name)]
            chief = [replace(chief[0], evidence=(*signer.evidence, *(known[0].evidence if known else ())))]
        else:
            # Several who bear the title, and are not co-chiefs, head divisions.
            chief = known if len(known) == 1 or all("Co-" in one.title for one in known) else []
        others = [one for one in listed if not any(same_person(one.name, other.name) for other in chief)]
        listed = chief + [replace(one, office="") if one.office == office else one for one in others]
    return listed


def read_board(pieces: Sequence[Piece], written: AsOf | None) -> list[Person]:
    """From a proxy statement's table of nominees or their biographies, or else the directors who signed a report."""
    signed = [one for one in _signers(pieces, written) if _ON_THE_BOARD.search(one.title)]
    found = max(_board_table(pieces, written), _biographies(pieces, written), key=len) or signed
    board = list({one.name.casefold(): one for one in found}.values())
    # One or two names are only those who signed for the rest.
    return board if len(board) >= _SMALLEST_BOARD else []


def _listed(pieces: list[Piece], written: AsOf | None) -> Iterator[Person]:
    entries = [(at, entry) for at, piece in enumerate(pieces) if (entry := _entry(piece))]
    seen: list[str] = []
    is_board_table = _in_board_tables(pieces)
    for (at, (name, rest)), (end, _) in pairwise([*entries, (len(pieces), ("", ""))]):
        following = [piece.block.text for piece in pieces[at + 1 : min(end, at + _ENTRY_PIECES)]]
        # A title stands beside the name or right under it, perhaps after the age.
        told = rest if re.search("[A-Z][a-z]{3}|C[A-Z]O", rest) else " | ".join(following)
        title = title_in(told)
        is_near = title and (told.find(title) < 12 or _AGE.match(rest) or "has " in told[: told.find(title)])
        is_elsewhere = at in is_board_table or _AT_ANOTHER_COMPANY.search(title)
        if is_near and not is_elsewhere and not any(same_person(name, other) for other in seen):
            seen.append(name)
            evidence = (pieces[at].block.text, *(text for text in following if title in text))
            yield Person(_in_usual_case(name), title, pieces[at].source, written, office_of(title), evidence)


def _best_paid(pieces: Sequence[Piece]) -> list[Piece]:
    """A proxy statement may name its officers only in its table of their pay."""
    start = next((at for at, piece in enumerate(pieces) if _PAY_TABLE.match(piece.block.text)), len(pieces))
    rows = takewhile(lambda piece: piece.block.kind == "row", pieces[start + 1 :])
    return [row._replace(block=FilingBlock("text", split_row(row.block.text)[0])) for row in rows if row.block.cells]


def _in_board_tables(pieces: list[Piece]) -> set[int]:
    """Directors are often listed beside the officers, with the offices that they hold elsewhere."""
    found, is_board = set(), False
    for at, piece in enumerate(pieces):
        if piece.block.kind == "heading" or piece.block.text.endswith(":"):
            text = piece.block.text.lower()
            is_board = "officer" not in text and (is_board or bool(re.search(r"(?:^|our |the )directors\b", text)))
        if is_board:
            found.add(at)
    return found


def _entry(piece: Piece) -> tuple[str, str] | None:
    """The name with which a line opens, and the rest of the line."""
    first, *cells = piece.block.cells or [""]
    if not (found := _ENTRY.fullmatch(first.lstrip("•-* ").replace("**", ""))):
        return None
    # "Ann Birk Chief Executive" is a name and a title.
    name = TITLE_STARTS.split(found[1], maxsplit=1)[0].strip()
    rest = " | ".join(filter(None, [(found[1][len(name) :] + found[2]).strip(), *cells]))
    return (name, rest) if is_name(name) and not rest.startswith(("’s", "'s")) else None


def _in_usual_case(name: str) -> str:
    if not name.replace("Mc", "").isupper():
        return name
    titled = re.sub(r"\bMc(\w)", lambda found: f"Mc{found[1].upper()}", name.title())
    return re.sub(r"\bI[iv]+\b", lambda found: found[0].upper(), titled)


@dataclass
class _Signature:
    piece: Piece
    column: int
    cells: list[str] = field(default_factory=list)


def _signatures(pieces: Sequence[Piece]) -> list[_Signature]:
    """What stands beside and under each signature. Two may stand side by side."""
    found: list[_Signature] = []
    current: list[_Signature] = []
    for piece in pieces:
        cells = split_row(piece.block.text) if piece.block.kind == "row" else [piece.block.text]
        if signed := [at for at, cell in enumerate(cells) if _SIGNED.search(cell) or cell == "*"]:
            current = [_Signature(piece, at) for at in signed]
            found += current
        for at, cell in enumerate(cells):
            owner = [one for one in current if one.column <= at][-1:] or current[:1]
            # A label such as "Principal Financial Officer:" introduces the next signature.
            if owner and cell.strip("-") and (_SIGNED.search(cell) or not re.search(r":$|^Pursuant|^\(\w\) ", cell)):
                owner[0].cells.append(cell)
    return found


def _signers(pieces: Sequence[Piece], written: AsOf | None) -> Iterator[Person]:
    for signature in _signatures(in_section(pieces, "signatures") or pieces):
        text = " | ".join(dict.fromkeys(signature.cells))[:_SIGNATURE_CHARACTERS]
        after = _SIGNED.split(text)[1] if _SIGNED.search(text) else text.partition("* |")[2]
        if not (name := _signed_name(after.strip())):
            continue
        titles = list(filter(None, (title_in(cell.replace("—", ", ")) for cell in text.split(" | "))))
        titles = [title for title in titles if not title.startswith("Principal")] or titles
        title = ", ".join([*dict.fromkeys(titles)][:2]) or ("Director" if _ON_THE_BOARD.search(text) else "")
        office = next((key for key, words in _SIGNS_AS.items() if re.search(words, text, re.I)), "")
        yield Person(name, title, signature.piece.source, written, office, tuple(signature.cells[:6]))


def _signed_name(text: str) -> str:
    """A signature is often in capitals, and is followed by the same name in print."""
    said = re.split(rf" ?[|(–—]|,(?! [JS]r)| {_OPENS_TITLE}\b| Director\b", text, maxsplit=1)[0].split()
    repeat = next((at for at in range(2, len(said)) if said[at].casefold() == said[0].casefold()), len(said))
    name = " ".join(said[:repeat]).rstrip("*")
    printed = [found[0] for found in re.finditer(re.escape(name), text, re.I)] if name else []
    name = min(printed, key=str.isupper, default="")
    return _in_usual_case(name) if is_name(name) else ""


def _signer_in(office: str, signers: list[Person]) -> Person | None:
    """Whoever signs as the principal officer, or else with the title."""
    named = [one for one in signers if re.search(rf"\b(?:{OFFICES[office]})", one.title, re.I)]
    principal = [one for one in signers if one.office == office]
    found = [one for one in named if one in principal] or [one for one in named if office_of(one.title)] or principal
    return found[0] if found else None


def _board_table(pieces: Sequence[Piece], written: AsOf | None) -> list[Person]:
    found: list[Person] = []
    is_board = False
    for piece in pieces:
        if piece.block.kind != "row" or piece.block.opens_table:
            is_board = piece.block.kind == "row" and bool(_DIRECTOR_SINCE.search(piece.block.text))
        elif is_board and (entry := _entry(piece)):
            found.append(Person(_in_usual_case(entry[0]), "Director", piece.source, written, "", (piece.block.text,)))
    return found


def _biographies(pieces: Sequence[Piece], written: AsOf | None) -> list[Person]:
    """The name that stands last before each "Director since"."""
    found: list[Person] = []
    for at, piece in enumerate(pieces):
        if piece.section in ("board", "officers", "") and _DIRECTOR_SINCE.search(piece.block.text[:200]):
            for above in reversed(pieces[max(0, at - _BIOGRAPHY_PIECES) : at + 1]):
                entry = _entry(above)
                if entry and (above is piece or above.block.kind == "heading" or above.block.stressed):
                    name, evidence = _in_usual_case(entry[0]), (above.block.text,)
                    found.append(Person(name, "Director", above.source, written, "", evidence))
                    break
    return found
