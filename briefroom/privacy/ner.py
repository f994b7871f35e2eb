"""Names of people, found by a local model: the `names` extra."""

import re
import threading
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from briefroom.document.inline import REDACTED
from briefroom.extras import how_to_install
from briefroom.models import InputError
from briefroom.privacy.findings import Detection
from briefroom.privacy.people import is_chief_executive
from briefroom.text.patterns import lazy
from briefroom.text.sentences import chunks

if TYPE_CHECKING:
    from briefroom.privacy.bert import Bert

THRESHOLD = 0.2
"""A missed name costs more than a masked word, so a word counts well before "person" is its likeliest label."""

_WORD = lazy(r"[^\W_]+|\S")
_LONGEST_CHUNK = 500
_MOST_PIECES = 510
_CHUNKS_A_BATCH = 16
_JOINS_NAMES = lazy(r"\.? ?(?:[^\W\d_]\. ?)?|[-'’]")
_loading = threading.Lock()


def find_names(text: str, model_name: str, skip: Callable[[str], bool]) -> list[Detection]:
    """`skip` says which lines need no reading, which spares the model the public pages."""
    with _loading:
        model = load_model(model_name)
    spans = (span for line in re.finditer(".+", text) for span in chunks(text, *line.span(), _LONGEST_CHUNK))
    wanted = [
        (at, text[at:end]) for at, end in spans if re.search(r"[^\W\d_]{2}", text[at:end]) and not skip(text[at:end])
    ]
    names = []
    for first in range(0, len(wanted), _CHUNKS_A_BATCH):
        offsets, batch = zip(*wanted[first : first + _CHUNKS_A_BATCH], strict=True)
        for at, chunk, found in zip(offsets, batch, _person_words(model, batch), strict=True):
            names += [(at + start, at + end) for start, end in _joined(chunk, found)]
    return [
        Detection(start, end, "person")
        for start, end in names
        if end - start > 1 and not is_chief_executive(text, start, end)
    ]


@lru_cache(maxsize=1)
def load_model(name: str) -> "Bert":
    """`name` is a folder, or a model on the Hugging Face Hub, which is downloaded once."""
    try:
        from briefroom.privacy.bert import FILES, Bert

        folder = Path(name).expanduser()
        return Bert(folder if folder.is_dir() else [_fetch(name, file) for file in FILES][-1].parent)
    except ImportError:
        raise InputError(f"The setting privacy.ner needs more packages. {how_to_install('names')}") from None
    except Exception as error:  # The hub's client raises errors of many unrelated classes.
        cause = str(error).partition("\n")[0][:150]
        raise InputError(f"The model {name} (privacy.ner_model) cannot be loaded: {cause}") from None


def _fetch(name: str, file: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(name, file)
    return Path(cached if isinstance(cached, str) else hf_hub_download(name, file))


@lru_cache(maxsize=512)
def _person_words(model: "Bert", stretches: tuple[str, ...]) -> list[list[tuple[int, int]]]:
    words = [list(_WORD.finditer(stretch)) for stretch in stretches]
    pieces = [[model.pieces(word[0]) for word in stretch] for stretch in words]
    scores = model.classify([[piece for word in stretch for piece in word][:_MOST_PIECES] for stretch in pieces])
    person = [number for number, label in enumerate(model.labels) if label.endswith(("PER", "PERSON"))]
    found: list[list[tuple[int, int]]] = []
    for stretch_words, stretch_pieces, stretch_scores in zip(words, pieces, scores, strict=True):
        likelihood, place = stretch_scores[:, person].sum(-1), 0
        found.append([])
        for word, word_pieces in zip(stretch_words, stretch_pieces, strict=True):
            is_word = word[0].isalpha() and f"[{word[0]}]" != REDACTED
            if is_word and likelihood[place : place + len(word_pieces)].max(initial=0) >= THRESHOLD:
                found[-1].append(word.span())
            place += len(word_pieces)
    return found


def _joined(stretch: str, spans: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    names: list[tuple[int, int]] = []
    for start, end in spans:
        gap = stretch[names[-1][1] : start] if names else "\n"
        ends_sentence = gap.startswith(".") and stretch[names[-1][1] - 2 : names[-1][1]].isalpha()
        if _JOINS_NAMES.fullmatch(gap) and not ends_sentence:
            names[-1] = (names[-1][0], end)
        else:
            names.append((start, end))
    return iter(names)
