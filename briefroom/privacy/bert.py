"""A BERT token classifier run with NumPy straight from its safetensors file, so that no torch is needed."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from briefroom.text.words import without_accents

Matrix = NDArray[np.float32]
FILES = ("config.json", "vocab.txt", "model.safetensors")


class Bert:
    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        if config.get("model_type") != "bert":
            raise ValueError("it is not a BERT model")
        self.labels: list[str] = [config["id2label"][str(number)] for number in range(len(config["id2label"]))]
        self._layers: int = config["num_hidden_layers"]
        self._heads: int = config["num_attention_heads"]
        self._epsilon: float = config["layer_norm_eps"]
        pieces = (folder / "vocab.txt").read_text(encoding="utf-8").split("\n")
        self._vocabulary = {piece: number for number, piece in enumerate(pieces)}
        self._is_cased = "The" in self._vocabulary
        self._weights = dict(_read_safetensors(folder / "model.safetensors"))

    def pieces(self, word: str) -> list[int]:
        """WordPiece: the longest known piece first. A word with unknown letters is tried without its accents."""
        word = word if self._is_cased else word.lower()
        return self._pieces(word) or self._pieces(without_accents(word)) or [self._vocabulary["[UNK]"]]

    def classify(self, sequences: list[list[int]]) -> list[Matrix]:
        """Each label's probability for each piece. Sequences share the large products, so none is padded."""
        framed = [[self._vocabulary["[CLS]"], *sequence, self._vocabulary["[SEP]"]] for sequence in sequences]
        cuts = np.cumsum([len(sequence) for sequence in framed])[:-1]
        positions = np.concatenate([np.arange(len(sequence)) for sequence in framed])
        state = self._weights["bert.embeddings.word_embeddings.weight"][np.concatenate(framed)]
        state = state + self._weights["bert.embeddings.position_embeddings.weight"][positions]
        state = state + self._weights["bert.embeddings.token_type_embeddings.weight"][0]
        state = self._normalised(state, "bert.embeddings.LayerNorm")
        for number in range(self._layers):
            layer = f"bert.encoder.layer.{number}"
            parts = [self._dense(state, f"{layer}.attention.self.{part}") for part in ("query", "key", "value")]
            each = zip(*(np.split(part, cuts) for part in parts), strict=True)
            attended = np.concatenate([self._attend(*sequence) for sequence in each])
            state = state + self._dense(attended, f"{layer}.attention.output.dense")
            state = self._normalised(state, f"{layer}.attention.output.LayerNorm")
            widened = _gelu(self._dense(state, f"{layer}.intermediate.dense"))
            state = self._normalised(state + self._dense(widened, f"{layer}.output.dense"), f"{layer}.output.LayerNorm")
        return [rows[1:-1] for rows in np.split(_softmax(self._dense(state, "classifier")), cuts)]

    def _pieces(self, word: str) -> list[int]:
        found: list[int] = []
        while word:
            prefix = "##" if found else ""
            size = next((n for n in range(min(len(word), 20), 0, -1) if prefix + word[:n] in self._vocabulary), 0)
            if not size:
                return []
            found.append(self._vocabulary[prefix + word[:size]])
            word = word[size:]
        return found

    def _attend(self, query: Matrix, key: Matrix, value: Matrix) -> Matrix:
        query, key, value = (rows.reshape(len(rows), self._heads, -1).swapaxes(0, 1) for rows in (query, key, value))
        attention = _softmax(query @ key.swapaxes(1, 2) * query.shape[-1] ** -0.5)
        mixed: Matrix = (attention @ value).swapaxes(0, 1)
        return mixed.reshape(len(mixed), -1)

    def _dense(self, rows: Matrix, name: str) -> Matrix:
        return rows @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normalised(self, rows: Matrix, name: str) -> Matrix:
        centred = rows - rows.mean(-1, keepdims=True)
        scaled: Matrix = centred / np.sqrt((centred * centred).mean(-1, keepdims=True) + self._epsilon)
        return scaled * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


def _read_safetensors(path: Path) -> Iterator[tuple[str, Matrix]]:
    with path.open("rb") as file:
        size = int.from_bytes(file.read(8), "little")
        header = json.loads(file.read(min(size, path.stat().st_size)))
        for name, tensor in header.items():
            if tensor.get("dtype") in ("F32", "F16"):
                start, end = tensor["data_offsets"]
                file.seek(8 + size + start)
                values = np.frombuffer(file.read(end - start), "<f4" if tensor["dtype"] == "F32" else "<f2")
                yield name, values.astype(np.float32, copy=False).reshape(tensor["shape"])


def _softmax(scores: Matrix) -> Matrix:
    raised: Matrix = np.exp(scores - scores.max(-1, keepdims=True))
    raised /= raised.sum(-1, keepdims=True)
    return raised


def _gelu(rows: Matrix) -> Matrix:
    gated: Matrix = 0.5 * rows * (1 + np.tanh(0.7978845608 * rows * (1 + 0.044715 * rows * rows)))
    return gated
