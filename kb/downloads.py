"""Downloads that all homes share. Each appears in the cache whole or not at all."""

import asyncio
import shutil
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock

from eventkb.errors import EventKBError
from eventkb.folders import cache_folder
from eventkb.progress import step

_CHANNEL = "conda-forge"


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """A folder of the cache, which `fill` writes on first use. An interrupted `fill` runs again."""
    folder = cache_folder() / name
    complete = folder / ".complete"
    if not complete.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{name}.lock")):
            if not complete.exists():
                fill(folder)
                complete.touch()
    return folder


def conda_package(name: str, version: str) -> Path:
    """The files of one platform-independent conda-forge package, checked against its hash."""

    async def fetch(folder: Path) -> None:
        from rattler import Client, Gateway
        from rattler.package_streaming import download_and_extract

        gateway = Gateway(cache_dir=cache_folder() / "conda")
        found = await gateway.query([_CHANNEL], ["noarch"], [f"{name}=={version}"], recursive=False)
        record = max((record for records in found for record in records), key=lambda r: r.build_number)
        await download_and_extract(Client(), record.url, folder, record.sha256)

    return cached(f"{name}-{version}", lambda folder: _fetch_from_conda(name, folder, fetch))


def conda_environment(name: str, version: str) -> Path:
    """A conda-forge program installed with what it needs."""

    async def fetch(folder: Path) -> None:
        from rattler import Gateway, VirtualPackage, install, solve

        store = cache_folder() / "conda"
        records = await solve(
            [_CHANNEL],
            [f"{name}={version}"],
            Gateway(cache_dir=store),
            virtual_packages=VirtualPackage.detect(),
        )
        await install(records, folder, cache_dir=store / "packages", show_progress=False)

    return cached(f"{name}-{version}", lambda folder: _fetch_from_conda(name, folder, fetch))


def _fetch_from_conda(name: str, folder: Path, fetch: Callable[[Path], Coroutine[None, None, None]]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    # A thread of its own, since notebooks and the MCP server already run an event loop.
    with step(f"Downloading {name}"), ThreadPoolExecutor(1) as thread:
        try:
            thread.submit(asyncio.run, fetch(folder)).result()
        except Exception as error:  # rattler's errors share no narrower base
            raise EventKBError(
                f"Could not download {name} from {_CHANNEL}: {error}. Check the connection and try again."
            ) from error
