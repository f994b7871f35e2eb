"""Ranking by meaning as well as by words, with a small ONNX embedding model (the `semantic` extra)."""

import heapq
import os
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from briefroom.evidence.passages import choose_passages
from briefroom.evidence.scoring import ScoredChunk
from briefroom.extras import how_to_install
from briefroom.models import Document, Passage, SourceError

if TYPE_CHECKING:
    from briefroom.task import Task

MODEL_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
MOST_EMBEDDED = 150
MOST_REMEMBERED = 20_000
MAX_TOKENS = 128
MEANING_WEIGHT = 0.5
UNRELATED = 0.15
"""Texts whose cosine is below this have nothing to do with each other."""


def model_folder(task: "Task") -> Path:
    """A folder that the setting names, or the model from Hugging Face, which is downloaded once."""
    if not all(map(find_spec, ("huggingface_hub", "numpy", "onnxruntime", "tokenizers"))):
        raise SourceError(f"The setting search.semantic needs more packages. {how_to_install('semantic')}")
    name = task.settings.search.embedding_model
    if folder := local_model(name):
        return folder
    if task.options.offline:
        raise SourceError(f"The model {name} is not on this machine, and you are offline.")
    from huggingface_hub import hf_hub_download

    from briefroom.store.audit import AuditLog

    AuditLog(task.database, task.scope).add(task.run_id, "Hugging Face", "huggingface.co", name, [])
    try:
        paths = [hf_hub_download(name, file) for file in MODEL_FILES]
    except Exception as error:  # Its HTTP, file and validation errors share no base class.
        raise SourceError(f"The model {name} could not be downloaded ({type(error).__name__}).") from None
    return Path(paths[0]).parent


def local_model(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    folder = Path(name).expanduser().absolute()
    if not folder.is_dir():
        try:
            folder = Path(str(try_to_load_from_cache(name, MODEL_FILES[0]))).parent
        except ValueError:
            return None
    return folder if all((folder / file).is_file() for file in MODEL_FILES) else None


def choose_with_model(
    folder: Path, query: str, documents: Sequence[Document], characters: int, *, recent: bool, searched: bool
) -> list[Passage]:
    return choose_passages(query, documents, characters, load_embedder(folder).rerank, recent=recent, searched=searched)


class Embedder:
    def __init__(self, folder: Path) -> None:
        import tokenizers

        # Left alone, ONNX Runtime makes a device id and reports its use to Microsoft.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        onnxruntime: Any = import_module("onnxruntime")
        onnxruntime.disable_telemetry_events()
        self._tokenizer = tokenizers.Tokenizer.from_file(str(folder / MODEL_FILES[0])).compile()
        self._known: dict[str, Any] = {}
        options = onnxruntime.SessionOptions()
        # The pool of workers already uses the cores.
        options.intra_op_num_threads = 1
        self._model = onnxruntime.InferenceSession(str(folder / MODEL_FILES[1]), options, ["CPUExecutionProvider"])

    def rerank(self, query: str, candidates: list[ScoredChunk]) -> None:
        """Blend each candidate's relevance with its closeness in meaning. Only the most promising are embedded."""
        best = heapq.nlargest(MOST_EMBEDDED, candidates, key=lambda each: (each.relevance, each.on_topic))
        texts = [f"{each.chunk.heading[-150:]} {each.text}" if each.chunk.table_head else each.text for each in best]
        asked, *vectors = self.embed([query, *texts])
        closeness = [max(0.0, float(vector @ asked) - UNRELATED) for vector in vectors]
        closest = max([*closeness, UNRELATED])
        for candidate in candidates:
            candidate.relevance *= 1 - MEANING_WEIGHT
        for candidate, close in zip(best, closeness, strict=True):
            candidate.relevance += MEANING_WEIGHT * close / closest

    def embed(self, texts: list[str]) -> list[Any]:
        if len(self._known) > MOST_REMEMBERED:
            self._known.clear()
        for text in set(texts).difference(self._known):
            self._known[text] = self._vector(text)
        return [self._known[text] for text in texts]

    def _vector(self, text: str) -> Any:
        """The mean over the tokens, at unit length. Not batched: a quantised model would mix the texts' scales."""
        import numpy as np

        ids = np.array([self._token_ids(text)], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        hidden = self._model.run(None, {each.name: inputs[each.name] for each in self._model.get_inputs()})[0]
        summed = hidden[0].sum(axis=0)
        return summed / np.linalg.norm(summed)

    def _token_ids(self, text: str) -> list[int]:
        encoding = self._tokenizer.encode(text)
        ids = [int(token) for token, real in zip(encoding.ids, encoding.attention_mask, strict=True) if real]
        return ids if len(ids) <= MAX_TOKENS else [*ids[: MAX_TOKENS - 1], ids[-1]]


@cache
def load_embedder(folder: Path) -> Embedder:
    return Embedder(folder)
