"""A small sentence encoder, all-MiniLM-L6-v2 in 8-bit ONNX, fetched on first use.

Each text is run alone. The model scales its activations by the whole batch, so batching would make a
text's vectors depend on its neighbours; and without padding, single texts are as fast.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from eventkb.downloads import cached
from eventkb.errors import EventKBError
from eventkb.progress import step

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import CompiledTokenizer

Floats = NDArray[np.float32]

MODEL = "Xenova/all-MiniLM-L6-v2"
WIDTH = 384
START, END = 101, 102  # the word pieces around a text

_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # the shipped weights fit no other
_NETWORK, _TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
_WINDOW = 254  # word pieces; the model was trained on no more


def embed(texts: Iterable[str]) -> Floats:
    """One unit vector a text, from its first 254 word pieces."""
    return _rows([_embed(text) for text in texts])


def embed_words(words: Iterable[str]) -> Floats:
    """As `embed`, for short texts that recur."""
    return _rows([_embed_word(word) for word in words])


def encode_sentence(words: Sequence[str]) -> tuple[Floats, Floats]:
    """The vector of each word in its sentence, of any length, and the sentence's unit vector."""
    pieces = [word_pieces(word) for word in words]
    flat = [piece for word in pieces for piece in word]
    vectors = np.zeros((len(words), WIDTH), np.float32)
    if not flat:
        return vectors, np.zeros(WIDTH, np.float32)
    windows = [_run(flat[start : start + _WINDOW]) for start in range(0, len(flat), _WINDOW)]
    states = np.concatenate([window[1:-1] for window in windows])
    start = 0
    for vector, word in zip(vectors, pieces, strict=True):
        if word:
            vector[:] = states[start] if len(word) == 1 else states[start : start + len(word)].mean(axis=0)
        start += len(word)
    return vectors, unit(windows[0].mean(axis=0))


@lru_cache(100_000)
def word_pieces(word: str) -> list[int]:
    """The places of a word's pieces in the vocabulary, which lists frequent words first."""
    return _pieces(word)


def unit(vectors: Floats) -> Floats:
    """The vectors scaled to length one; zero stays zero."""
    scaled: Floats = vectors / np.maximum(np.sqrt(np.vecdot(vectors, vectors)), 1e-9)[..., None]
    return scaled


def open_network(network: Path | bytes) -> "InferenceSession":
    """An ONNX network, ready to run."""
    from onnxruntime import InferenceSession, SessionOptions

    options = SessionOptions()
    # Callers spread documents over processes, which scales better than threads within a sentence.
    options.intra_op_num_threads = 1
    return InferenceSession(network, options, providers=["CPUExecutionProvider"])


def fetch(model: str, revision: str, names: Sequence[str]) -> Path:
    """The cached folder with these files of a model on Hugging Face."""

    def download(folder: Path) -> None:
        from huggingface_hub import hf_hub_download

        with step(f"Downloading {model}"):
            try:
                for name in names:
                    hf_hub_download(model, name, revision=revision, local_dir=folder)
            except Exception as error:  # the hub's errors and its HTTP client's share no narrower base
                raise EventKBError(
                    f"Could not download the encoder {model} from Hugging Face: {error}\n"
                    "It is needed once. Check the connection and try again."
                ) from error

    return cached(model.replace("/", "--"), download)


def _rows(vectors: list[Floats]) -> Floats:
    return np.array(vectors, np.float32).reshape(-1, WIDTH)


def _embed(text: str) -> Floats:
    return unit(_run(_pieces(text[: _WINDOW * 20])[:_WINDOW]).mean(axis=0))


def _pieces(text: str) -> list[int]:
    return list(_load()[1].encode(text, add_special_tokens=False).ids)


_embed_word = lru_cache(20_000)(_embed)


def _run(pieces: list[int]) -> Floats:
    ids = np.array([[START, *pieces, END]], np.int64)
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    states: Floats = _load()[0].run(None, inputs)[0][0]
    return states


@cache
def _load() -> tuple["InferenceSession", "CompiledTokenizer"]:
    from tokenizers import Tokenizer

    folder = fetch(MODEL, _REVISION, [_NETWORK, _TOKENIZER])
    tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
    tokenizer.padding = tokenizer.truncation = None
    return open_network(folder / _NETWORK), tokenizer.compile()
