import os
import shlex
import subprocess
import sys

from support.pages import article, event_graph


def test_the_demo_predicts_edges_names_steps_that_work_and_leaves_the_users_graph_alone(
    kb, server_environment, tmp_path
):
    kb.add_pages([article("Arn War")])
    before = event_graph(kb)
    environment = {**os.environ, "EVENTKB_HOME": str(tmp_path), "BROWSER": "true"}

    def run(*command):
        result = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        return result

    try:
        shown = run(sys.executable, "-m", "eventkb.app", "demo").stdout
        assert any("Battle of Midway" in line and "[predicted" in line for line in shown.splitlines())
        assert "Bomb threat closes two Greensboro stores  →  " in shown
        steps = [shlex.split(line) for line in shown.splitlines() if " --demo " in line]
        assert run(*steps[0]).stdout.startswith("Likely: Battle of Midway")
        for step in steps[1:]:
            run(*step)
        assert event_graph(kb) == before
    finally:
        stopped = run(sys.executable, "-m", "eventkb.app", "db", "stop").stderr
    assert str(tmp_path / "demo") in stopped
