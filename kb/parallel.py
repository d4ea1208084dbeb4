"""One `map` for CPU-bound work: in this process, on every core, or on a Dask cluster."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from eventkb.errors import EventKBError, InputError

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_PER_WORKER = 6
_SCHEDULER_TIMEOUT = 10  # seconds


def parallel_map(
    function: Callable[[Task], Result],
    tasks: Iterable[Task],
    *,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Generator[Result, None, None]:
    """`map(function, tasks)`, in order, taking only a few tasks ahead of the results.

    `function`, tasks and results must pickle. `workers` defaults to every core; one worker, or a
    single task, runs in this process. `scheduler` is the address of a Dask scheduler to use instead.
    If `tasks` raises, the results of the earlier tasks come first.
    """
    function = partial(_on_one_thread, function)
    failures: list[Exception] = []
    tasks = _until_failure(tasks, failures)
    workers = workers or cores()
    if scheduler:
        yield from _map_on_dask(function, tasks, scheduler)
    elif workers == 1:
        yield from map(function, tasks)
    else:
        first = deque(task for _, task in zip(range(workers), tasks, strict=False))
        if len(first) < 2:
            yield from map(function, first)
        else:
            with _processes(len(first)) as pool:
                yield from _in_order(
                    lambda task: pool.submit(function, task), _drain(first, tasks), len(first)
                )
    if failures:
        raise failures[0]


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _on_one_thread(function: Callable[[Task], Result], task: Task) -> Result:
    """Idle BLAS threads spin on the other workers' cores, and their number changes how sums round."""
    if os.environ.get("OPENBLAS_NUM_THREADS") == "1":
        return function(task)
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        return function(task)


def _until_failure(tasks: Iterable[Task], failures: list[Exception]) -> Iterator[Task]:
    try:
        yield from tasks
    except Exception as error:
        failures.append(error)


def _drain(first: deque[Task], rest: Iterator[Task]) -> Iterator[Task]:
    while first:
        yield first.popleft()
    yield from rest


def _in_order(
    submit: Callable[[Task], Future[Result]], tasks: Iterable[Task], workers: int
) -> Iterator[Result]:
    running: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            running.append(submit(task))
            if len(running) >= workers * _TASKS_PER_WORKER:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for unwanted in running:
            unwanted.cancel()


@contextmanager
def _processes(count: int) -> Iterator[Executor]:
    # Neither fork nor loky runs the user's script again. Fork is quicker, but safe only on Linux.
    lifeline = multiprocessing.Pipe(duplex=False)
    pool: Executor
    if sys.platform == "linux":
        pool = ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _start_worker, lifeline)
    else:
        from joblib.externals.loky import ProcessPoolExecutor as LokyExecutor

        pool = LokyExecutor(count, initializer=_start_worker, initargs=lifeline)
    try:
        yield pool
    except BrokenExecutor as error:
        raise EventKBError(
            "A worker process was killed, perhaps for lack of memory. Run the command again."
        ) from error
    finally:
        pool.shutdown()
        for end in lifeline:
            end.close()


def _start_worker(listening_end: Connection, parents_end: Connection) -> None:
    def exit_with_parent() -> None:
        listening_end.poll(None)
        os._exit(1)

    gc.freeze()  # or a finaliser could close a connection that belongs to the parent
    gc.set_threshold(50_000)  # parsing makes many small objects and few cycles
    bytes(2**24)  # once glibc has freed so large a block, it stops handing smaller ones back to the system
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report
    parents_end.close()
    threading.Thread(target=exit_with_parent, daemon=True).start()


def _map_on_dask(function: Callable[[Task], Result], tasks: Iterable[Task], address: str) -> Iterator[Result]:
    from multiprocessing.pool import ThreadPool

    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise InputError("A scheduler needs Dask. Install it with: pip install 'eventkb[dask]'") from error
    connect = partial(Client, address, timeout=_SCHEDULER_TIMEOUT, set_as_default=False)
    try:
        # Dask's own timeout does not cover a port that accepts the connection and stays silent.
        with ThreadPool(1) as thread:
            client = thread.apply_async(connect).get(2 * _SCHEDULER_TIMEOUT)
    except (OSError, ValueError, multiprocessing.TimeoutError) as error:
        raise InputError(f"No Dask scheduler answers at {address}. {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_SCHEDULER_TIMEOUT)
        except TimeoutError as error:
            raise InputError(f"The Dask scheduler at {address} has no workers.") from error
        # Sent as bytes, since Dask would otherwise search every nested tuple for tasks of its own.
        calls = (pickle.dumps(partial(function, task)) for task in tasks)
        submit: Callable[[bytes], Any] = partial(client.submit, _call_pickled, pure=False)
        try:
            yield from map(pickle.loads, _in_order(submit, calls, sum(client.nthreads().values())))
        except (KilledWorker, CancelledError, OSError) as error:
            raise EventKBError(f"The Dask cluster at {address} failed: {error}") from error


def _call_pickled(call: bytes) -> bytes:
    return pickle.dumps(pickle.loads(call)())
