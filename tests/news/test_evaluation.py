import json

from support.news import write_jsonl
from support.sources import battle, dump_xml, page_xml

from eventkb.inference.linking.likeness import Likeness
from eventkb.inference.linking.scorers import Scorers

STORIES = {
    "ecb": "A fire destroyed the Arn mill on Monday and killed {} workers , Ostrian police said .",
    "ecbplus": "A fire swept through the Hotel Korda in Lemuria on Friday and killed {} guests .",
}


def write_ecbplus(folder, topic):
    (folder / str(topic)).mkdir(parents=True)
    (folder / "ECBplus_coreference_sentences.csv").write_text("Topic,File,Sentence Number\n")
    for story, text in STORIES.items():
        for number, count in enumerate(("two", "three", "four"), 1):
            words = enumerate(text.format(count).split(), 1)
            tokens = "".join(f'<token t_id="{i}" sentence="0">{word}</token>' for i, word in words)
            name = f"{topic}_{number}{story}.xml"
            content = f'<Document doc_name="{name}">{tokens}<Markables/><Relations/></Document>'
            (folder / str(topic) / name).write_text(content)


def rows(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_stories_are_scored_on_test_topics_and_trained_on_the_others(run_cli, tmp_path):
    write_ecbplus(tmp_path, 36)
    found = rows(run_cli("evaluate", "stories", tmp_path, "--format", "json"))[1]
    assert (found["method"], found["stories"], found["found"], found["f1"]) == ("eventkb", 2, 2, 100)
    model = tmp_path / "model.json"
    assert run_cli("train", "stories", tmp_path, "--output", model).exit_code == 1
    write_ecbplus(tmp_path, 1)
    assert run_cli("train", "stories", tmp_path, "--output", model).exit_code == 0
    assert Likeness.load(model).weights[0] > 0


def test_linking_is_scored_with_each_event_present_and_absent(run_cli, tmp_path):
    titles = [f"Battle of {place}" for place in ("Tarrow", "Oxmoor", "Velmar", "Korda", "Pell")]
    pages = (page_xml(title, battle(title, links=[titles[n - 1]])) for n, title in enumerate(titles))
    (tmp_path / "dump.xml").write_bytes(dump_xml(*pages))
    every = rows(run_cli("evaluate", "linking", tmp_path / "dump.xml", "--format", "json"))[0]
    assert every["present"] == every["absent"] == every["linked"] > 0
    assert every["precision"] == every["recall"] == 100


def test_unnamed_events_are_scored_against_decoys(run_cli, tmp_path):
    page = {
        "kind": "earthquake",
        "place": "Velmar, Ostria",
        "summary": "An earthquake toppled houses in Velmar.",
    }
    event, decoy = (
        page | {"title": f"{y} Velmar earthquake", "dates": f"30 October {y}"} for y in (2020, 2011)
    )
    text = "A strong quake toppled houses in Velmar, Ostria, on Friday."
    files = {
        "--pages": {"id": "a", "split": "test", "event": event, "decoys": [decoy]},
        "--news": {"id": "a", "title": "Quake hits Ostria", "date": "2020-10-31", "text": text},
        "--labels": {"id": "a", "mentions": [{"field": "text", "start": 9, "end": 14}]},
    }
    options = [f"{name}={write_jsonl(tmp_path / f'{name}.jsonl', record)}" for name, record in files.items()]
    labelled, _ = rows(run_cli("evaluate", "linking", *options, "--format", "json"))
    assert (labelled["linked"], labelled["precision"], labelled["recall"]) == (1, 100, 100)
    assert run_cli("evaluate", "linking", options[0]).exit_code == 2
    write_jsonl(tmp_path / "--pages.jsonl", {"id": "a", "split": "test"})
    assert "line 1" in run_cli("evaluate", "linking", *options).stderr


def test_the_link_model_is_trained_without_the_test_split(run_cli, tmp_path):
    places = [
        f"{start}{end}" for start in ("Tar", "Ox", "Vel", "Kor") for end in ("row", "moor", "mar", "da")
    ]
    titles = [f"Battle of {place} ({year})" for place in places for year in (1941, 1943)]
    pages = (page_xml(title, battle(title, links=[titles[n - 2]])) for n, title in enumerate(titles))
    (tmp_path / "dump.xml").write_bytes(dump_xml(*pages))
    event = {"kind": "fire", "place": "Velmar", "summary": "A mill burned in Velmar.", "dates": "3 May 2020"}
    decoy = event | {"title": "Velmar school fire", "dates": "20 April 2020"}
    record = {"id": "a", "event": event | {"title": "Velmar mill fire"}, "decoys": [decoy]}
    article = {"id": "a", "title": "Fire in Velmar", "date": "2020-05-04", "text": "A fire destroyed a mill."}
    model = tmp_path / "model.npz"

    def train(split):
        pages = write_jsonl(tmp_path / "pages.jsonl", record | {"split": split})
        news = write_jsonl(tmp_path / "news.jsonl", article)
        return run_cli(
            "train", "linking", tmp_path / "dump.xml", "--pages", pages, "--news", news, "--output", model
        )

    assert "too few" in train("test").stderr
    assert train("dev").exit_code == 0
    assert Scorers.load(model).described.weights.any()
