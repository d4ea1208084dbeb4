import pytest

from eventkb.errors import InputError
from eventkb.ingest.wikipedia.recognition_training import main

PAGES = {
    "events/Battle of Arn": "{{Infobox battle}}The '''Battle of Arn''' was a battle fought on 3 May 1200.",
    "events/1950 Arn election": "{{Infobox election}}The '''election''' was held on 3 May 1950.",
    "others/Arn War": "{{Infobox film}}'''Arn War''' is a 1960 film. [[Category:1960 films]]",
    "others/Vale": "'''Vale''' is a town in Arnland.",
}


@pytest.fixture
def folder(tmp_path):
    for name, text in PAGES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.wiki").write_text(text)
    return tmp_path


def test_each_subject_is_left_out_in_turn(folder, capsys):
    main(["--events", str(folder / "events"), "--others", str(folder / "others")])
    lines = capsys.readouterr().out.splitlines()[1:]
    assert [line.partition(":")[0] for line in lines[:2]] == [
        "Recall, conflict left out",
        "Recall, elections left out",
    ]
    assert lines[2:] == ["Accepted among 1 pages without an infobox (never trained on): 0"]


def test_training_needs_other_pages(folder):
    with pytest.raises(InputError, match="both"):
        main(["--events", str(folder / "events"), "--others", str(folder / "events")])
