"""The command tree. Each module of this package adds its commands to these groups."""

import typer


def _group(summary: str, *, needs_command: bool = True) -> typer.Typer:
    return typer.Typer(
        help=summary,
        no_args_is_help=needs_command,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )


app = _group("An event knowledge base on Neo4j. Start with: eventkb demo")
ingest = _group("Read Wikipedia articles or news into the knowledge base.")
infer = _group(
    "Bring every prediction up to date, or one kind of them.\n\nExample: eventkb infer", needs_command=False
)
train = _group("Train a model.")
evaluate = _group("Score a model. The knowledge base is not changed.")
db = _group("Run the local Neo4j server.")

for _name, _commands in {
    "ingest": ingest,
    "infer": infer,
    "train": train,
    "evaluate": evaluate,
    "db": db,
}.items():
    app.add_typer(_commands, name=_name)
