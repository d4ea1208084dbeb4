"""Models to and from files of plain arrays."""

import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from eventkb.errors import InputError
from eventkb.inference.subevents.base import Model
from eventkb.inference.subevents.default import DefaultModel
from eventkb.inference.subevents.files import FORMAT
from eventkb.inference.subevents.seri import SeriModel
from eventkb.pairs import Labelled

_FAMILIES: dict[str, type[Model]] = {model.family: model for model in (DefaultModel, SeriModel)}


class Trained(NamedTuple):
    model: Model
    seen: frozenset[int]  # the checksums of the pairs that it learnt from

    def has_seen(self, pair: Labelled) -> bool:
        return _checksum(pair) in self.seen


def save(model: Model, labels: Iterable[Labelled], file: Path) -> None:
    seen = np.array(sorted(map(_checksum, labels)), dtype=np.uint32)
    arrays = model.arrays() | {"family": np.array(model.family), "format": np.array(FORMAT), "seen": seen}
    with file.open("wb") as stream:  # given a path, numpy would add ".npz"
        np.savez_compressed(stream, allow_pickle=False, **arrays)


def load(file: Path) -> Trained:
    advice = "Train it again, or go back to the shipped model with: eventkb train subevents --reset"
    try:
        with np.load(file, allow_pickle=False) as stored:
            arrays = dict(stored)
        if arrays["format"] != FORMAT:
            raise InputError(f"The model in {file} was trained by another version of eventkb. {advice}")
        return Trained(
            _FAMILIES[str(arrays["family"])].from_arrays(arrays), frozenset(arrays["seen"].tolist())
        )
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"The model in {file} is damaged. {advice}") from error


def _checksum(pair: Labelled) -> int:
    return zlib.crc32("\n".join(sorted((pair.a, pair.b))).encode())
