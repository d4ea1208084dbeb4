"""What every reader of users' files needs: the files in a folder, and the encoding of one."""

import os
from collections.abc import Iterator
from pathlib import Path

from eventkb.errors import InputError

SAMPLE_BYTES = 2**20
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_NOT_THE_USERS = (".", "__MACOSX", "__pycache__")


def user_path(given: str | os.PathLike[str]) -> Path:
    """A path with `~` expanded. `Path.expanduser` would raise on a name such as ~draft.txt."""
    return Path(os.path.expanduser(given))  # noqa: PTH111


def files_under(folder: Path) -> Iterator[Path]:
    """The files at any depth, in a fixed order, less hidden ones and those that a saved page brings along."""

    def refuse(error: OSError) -> None:
        raise InputError(f"Cannot read the folder {error.filename}: {error.strerror}.")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        assets = {f"{Path(name).stem}_files" for name in names}
        folders[:] = sorted(
            name for name in folders if not name.startswith(_NOT_THE_USERS) and name not in assets
        )
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from filter(Path.is_file, paths)


def encoding_of(start: bytes) -> str:
    """The codec of a text file that starts with these bytes, of which `SAMPLE_BYTES` are enough."""
    import chardet

    encoding = chardet.detect(start, max_bytes=SAMPLE_BYTES, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError("it is not a text file. Save it as UTF-8 text")
    return "utf-8" if encoding == "ascii" else encoding  # what follows the sample need not be ASCII
