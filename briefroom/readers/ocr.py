"""Text recognition for scans and pictures, on this machine. It needs the `ocr` extra, whose models come with it."""

import io
from functools import cache
from importlib.util import find_spec
from statistics import median
from typing import Any

from briefroom.extras import how_to_install
from briefroom.readers.content import RECOGNISED, Content
from briefroom.readers.limits import UnreadableError, check_pages
from briefroom.readers.page_layout import Word, page_text
from briefroom.readers.worker_main import report_progress

LONGEST_SIDE = 1900
"""In pixels: about 160 dots an inch for a sheet of paper."""
TIME_FACTOR = 10
"""A page may take this many times as long as one that has text."""
_SURE = 0.85
_POINTS_ON_THE_LONGEST_SIDE = 842


@cache
def is_installed() -> bool:
    return all(map(find_spec, ("rapidocr", "onnxruntime")))


def advice() -> str:
    """What to say of a picture from which nothing was read."""
    if is_installed():
        return "Text recognition found no text in it that it can read."
    return f"It can be recognised on this machine. {how_to_install('ocr')}"


def read_picture(data: bytes) -> Content:
    """A photograph or a screenshot of text. A TIFF file may have many pages."""
    if not is_installed():
        raise UnreadableError(f"is a picture. {advice()}")
    import numpy
    from PIL import Image, ImageOps, ImageSequence

    pages = []
    try:
        file = Image.open(io.BytesIO(data))
    except (OSError, Image.DecompressionBombError):
        raise UnreadableError("is a picture that is damaged or too large.") from None
    with file:
        check_pages(count := getattr(file, "n_frames", 1))
        for number, frame in enumerate(ImageSequence.Iterator(file), 1):
            report_progress(f"recognising page {number} of {count}", TIME_FACTOR)
            upright = ImageOps.exif_transpose(frame).convert("RGBA")
            upright.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            on_white = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")
            pages.append((f"page {number}", recognise(numpy.asarray(on_white))))
    if not any(text for _, text in pages):
        raise UnreadableError(f"is a picture. {advice()}")
    return Content.of_parts(pages)


def recognise(picture: Any) -> str:
    """Empty if nothing is read with confidence, as of a script that the model lacks. `picture` is a NumPy array."""
    import numpy

    turns, found = [1, 3, 2], _engine()(picture, use_cls=False)
    if found.txts and not _is_sideways(found):
        turns = [2]
    while found.txts and (median(found.scores) < _SURE or _is_sideways(found)):
        if not turns:
            return ""
        found = _engine()(numpy.ascontiguousarray(numpy.rot90(picture, turns.pop(0))), use_cls=False)
    if not found.txts:
        return ""
    words = _words(found, _POINTS_ON_THE_LONGEST_SIDE / max(picture.shape))
    return f"{RECOGNISED}\n\n{page_text(words, in_order=False)}"


def _is_sideways(found: Any) -> bool:
    sides = [box.max(axis=0) - box.min(axis=0) for box in found.boxes]
    return bool(sum(height for _, height in sides) > sum(width for width, _ in sides))


def _words(found: Any, scale: float) -> list[Word]:
    """A sheet lies askew in the scanner, which would put a figure on the line of the label above its own."""
    boxes = [(box * scale).tolist() for box in found.boxes]
    long = sorted(boxes, key=lambda box: box[0][0] - box[1][0])[: max(3, len(boxes) // 8)]
    slope = median((box[1][1] - box[0][1]) / max(1, box[1][0] - box[0][0]) for box in long)
    height = median(box[3][1] - box[0][1] for box in boxes)
    words = []
    for box, text in zip(boxes, found.txts, strict=True):
        x, y = (sum(corner[axis] for corner in box) / 4 for axis in (0, 1))
        # A box has a margin around its text.
        left, right = box[0][0] + slope * y + height / 5, box[1][0] + slope * y - height / 5
        if text.strip():
            words.append(Word(" ".join(text.split()), left, max(left, right), slope * x - y, 0.9 * height))
    return words


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical"})
