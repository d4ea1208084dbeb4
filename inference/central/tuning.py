"""Tunes MiniLM into the reader. This is the only module that needs the `train` extra."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from onnxruntime.quantization import quantize_dynamic
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from eventkb.inference.central.reader import Passage, Reader
from eventkb.inference.central.training import Lesson, Teacher
from eventkb.inference.encoder import WIDTH, fetch
from eventkb.progress import step

# MiniLM as tuned to match passages to queries. It makes a better reader than the sentence encoder.
_MODEL, _REVISION = "cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a"
_WEIGHTS = "model.safetensors"
_LAYERS, _HEADS = 6, 12

_EPOCHS = 4
_BATCH = 4  # articles
_STRIPPED_KEPT = 0.15  # in each epoch, of the articles' forms without a headline
_RATE, _RATE_OF_NEW_WEIGHTS = 2e-4, 2e-3
_RATE_KEPT = 0.85  # from each layer to the one below
_DROPOUT = 0.1
_WARM_UP = 0.08  # of the steps
_PADDED_TO = 64  # pieces; the matrix library compiles a kernel for each size that it meets


def teacher() -> Teacher:
    """What tunes the reader. The published weights are fetched now, so that a failure comes early."""
    return partial(_tune, fetch(_MODEL, _REVISION, [_WEIGHTS]) / _WEIGHTS)


def _tune(weights: Path, lessons: Sequence[Lesson]) -> Reader:
    """Tune every layer but the embeddings, with fixed seeds, and quantise the result."""
    torch.manual_seed(0)
    network = _Network({name.removeprefix("bert."): array for name, array in load_file(weights).items()})
    groups = [
        *(
            {"params": layer.parameters(), "lr": _RATE * _RATE_KEPT**depth}
            for depth, layer in enumerate(reversed(network.layers))
        ),
        {"params": [network.mark, network.verdict], "lr": _RATE_OF_NEW_WEIGHTS},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    batches = _batches(lessons)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser,
        lambda done: min((done + 1) / _WARM_UP, (len(batches) - done) / (1 - _WARM_UP)) / len(batches),
    )
    with step("Tuning the reader", len(batches)) as advance:
        for batch in batches:
            # Without the processor's own instructions for it, bfloat16 is slower than full precision.
            with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
                scores = network.of_many([lesson.passage for lesson in batch])
            targets = torch.from_numpy(np.concatenate([lesson.targets for lesson in batch]))
            optimiser.zero_grad()
            functional.binary_cross_entropy_with_logits(scores, targets, reduction="sum").backward()
            optimiser.step()
            schedule.step()
            advance(1)
    return Reader(_quantised(network))


def _batches(lessons: Sequence[Lesson]) -> list[list[Lesson]]:
    random = np.random.default_rng(0)
    chances = np.array([_STRIPPED_KEPT if lesson.stripped else 1 for lesson in lessons])
    epochs = (np.flatnonzero(random.random(len(lessons)) < chances) for _ in range(_EPOCHS))
    order = [lessons[number] for epoch in epochs for number in random.permutation(epoch)]
    return [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]


def _quantised(network: "_Network") -> bytes:
    example = torch.arange(9), torch.zeros(9, dtype=torch.int64), torch.arange(3)
    with TemporaryDirectory() as folder, _without_advice():
        full, small = Path(folder, "full.onnx"), Path(folder, "small.onnx")
        program = torch.onnx.export(
            network.eval(),
            example,
            input_names=Passage._fields,
            dynamic_shapes=[{0: torch.export.Dim.DYNAMIC} for _ in example],
            verbose=False,
        )
        for node in program.model.graph:
            node.metadata_props.clear()  # stack traces, with local paths
        program.save(full)
        # Seven bits a weight, since processors without VNNI overflow on eight.
        quantize_dynamic(full, small, per_channel=True, reduce_range=True)
        return small.read_bytes()


@contextmanager
def _without_advice() -> Iterator[None]:
    """The exporter and the quantiser log warnings that do not concern this network."""
    logging.disable(logging.WARNING)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


class _Network(nn.Module):
    """BERT with a mark on each candidate, and a score for it."""

    def __init__(self, weights: dict[str, Tensor]) -> None:
        super().__init__()
        self.words, self.positions, self.parts = (
            nn.Embedding.from_pretrained(weights[f"embeddings.{name}_embeddings.weight"])
            for name in ("word", "position", "token_type")
        )
        self.norm = nn.Sequential(_pretrained(weights, "embeddings.LayerNorm"), nn.Dropout(_DROPOUT))
        self.layers = nn.ModuleList(_Layer(weights, f"encoder.layer.{number}") for number in range(_LAYERS))
        self.mark = nn.Parameter(torch.zeros(WIDTH))
        self.verdict = nn.Parameter(torch.zeros(WIDTH))

    def forward(self, pieces: Tensor, parts: Tensor, places: Tensor) -> Tensor:
        return self._scores(self._embed(pieces, parts, places), places, None)

    def of_many(self, passages: Sequence[Passage]) -> Tensor:
        """As `forward`, for passages laid end to end, which wastes no time on padding each."""
        sizes = [len(passage.pieces) for passage in passages]
        starts = np.cumsum(sizes) - sizes
        places = np.concatenate([p.places + start for p, start in zip(passages, starts, strict=True)])
        padding = torch.zeros(_PADDED_TO - sum(sizes) % _PADDED_TO, WIDTH)
        states = torch.cat([*(self._embed(*map(torch.from_numpy, p)) for p in passages), padding])
        return self._scores(states, torch.from_numpy(places), [*sizes, len(padding)])

    def _embed(self, pieces: Tensor, parts: Tensor, places: Tensor) -> Tensor:
        order = torch.arange(pieces.shape[0])
        marked = (order[:, None] == places).float().sum(dim=1, keepdim=True)
        positions = self.positions(order.clamp(max=self.positions.num_embeddings - 1))
        return self.norm(self.words(pieces) + positions + self.parts(parts) + marked * self.mark)

    def _scores(self, states: Tensor, places: Tensor, sizes: list[int] | None) -> Tensor:
        for layer in self.layers:
            states = layer(states, sizes, places if layer is self.layers[-1] else slice(None))
        return (states * self.verdict).sum(dim=1)


class _Layer(nn.Module):
    def __init__(self, weights: dict[str, Tensor], name: str) -> None:
        super().__init__()
        self.views = nn.ModuleList(
            _pretrained(weights, f"{name}.attention.self.{view}") for view in ("query", "key", "value")
        )
        self.mix = _pretrained(weights, f"{name}.attention.output.dense")
        self.mix_norm = _pretrained(weights, f"{name}.attention.output.LayerNorm")
        self.widen = _pretrained(weights, f"{name}.intermediate.dense")
        self.narrow = _pretrained(weights, f"{name}.output.dense")
        self.drop = nn.Dropout(_DROPOUT)
        self.norm = _pretrained(weights, f"{name}.output.LayerNorm")

    def forward(self, states: Tensor, sizes: list[int] | None, wanted: Tensor | slice) -> Tensor:
        """The next states of the `wanted` pieces. `sizes` parts them into passages; None means one."""
        views = [
            view(states).float().view(1, -1, _HEADS, WIDTH // _HEADS).transpose(1, 2) for view in self.views
        ]
        passages = zip(*(view.split(sizes, dim=2) for view in views), strict=True) if sizes else [views]
        with torch.autocast("cpu", enabled=False):
            heard = torch.cat([functional.scaled_dot_product_attention(*p) for p in passages], dim=2)
        states = self.mix_norm(states[wanted] + self.mix(heard.transpose(1, 2).reshape(-1, WIDTH)[wanted]))
        return self.norm(states + self.drop(self.narrow(functional.gelu(self.widen(states)))))


def _pretrained(weights: dict[str, Tensor], name: str) -> nn.Module:
    weight, bias = weights[f"{name}.weight"], weights[f"{name}.bias"]
    module = nn.LayerNorm(WIDTH, 1e-12) if weight.ndim == 1 else nn.Linear(*reversed(weight.shape))
    module.load_state_dict({"weight": weight, "bias": bias})
    return module
