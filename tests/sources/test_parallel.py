import os
import socket
from itertools import count, islice

import pytest

from eventkb import parallel
from eventkb.errors import InputError
from eventkb.parallel import parallel_map


@pytest.mark.parametrize("workers", [1, 2])
def test_results_come_in_order_and_tasks_are_taken_as_needed(workers):
    tasks = count()
    assert list(islice(parallel_map(str, tasks, workers=workers), 30)) == [str(n) for n in range(30)]
    assert next(tasks) < 50


@pytest.mark.parametrize("workers", [1, 2])
def test_earlier_results_precede_an_error_of_the_tasks(workers):
    results = []
    with pytest.raises(ValueError, match="five"):
        for result in parallel_map(abs, map(int, ["-1", "-2", "-3", "five"]), workers=workers):
            results.append(result)
    assert results == [1, 2, 3]


def test_an_error_of_the_function_reaches_the_caller():
    with pytest.raises(ValueError, match="five"):
        list(parallel_map(int, ["4", "five"], workers=2))


@pytest.mark.skipif(not os.path.exists("/proc/self"), reason="needs /proc")  # noqa: PTH110
@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_only_several_tasks_get_processes(monkeypatch, platform):
    monkeypatch.setattr(parallel, "sys", type("System", (), {"platform": platform}))
    here = str(os.getpid())
    assert list(parallel_map(os.readlink, ["/proc/self"], workers=2)) == [here]
    assert here not in list(parallel_map(os.readlink, ["/proc/self"] * 2, workers=2))


def test_a_scheduler_that_does_not_answer_gets_a_message(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(parallel, "_SCHEDULER_TIMEOUT", 0.2)
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        pytest.raises(InputError, match="No Dask scheduler"),
    ):
        list(parallel_map(abs, [1], scheduler=f"tcp://127.0.0.1:{silent.getsockname()[1]}"))
