"""Commands that show, train and score central events."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from eventkb.app.cli.chains import CorporaArgument
from eventkb.app.cli.columns import with_column_options
from eventkb.app.cli.groups import app, evaluate, train
from eventkb.app.cli.output import Format, FormatOption, print_rows, say
from eventkb.app.cli.parallel import WorkersOption
from eventkb.app.cli.views import HtmlOption
from eventkb.errors import InputError
from eventkb.inference.central.methods import Method

if TYPE_CHECKING:
    from eventkb.app.central import Finding
    from eventkb.inference.central.halves import Half
    from eventkb.ingest.news import Columns

_CHAINS_SHOWN = 8


@app.command()
@with_column_options
def central(
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ID or PATH]...",
            help="Stored documents, files, folders, or - for standard input. Default: all stored documents.",
        ),
    ] = None,
    method: Annotated[
        Method | None,
        typer.Option(case_sensitive=False, help="How to choose.", show_default="as stored, else default"),
    ] = None,
    format: FormatOption = Format.table,
    html: HtmlOption = None,
    workers: WorkersOption = None,
    *,
    columns: "Columns",
) -> None:
    """Show the central event of news articles, with its mentions and the ranks. Nothing is stored.

    Example: eventkb central article.txt --method realis
    """
    from eventkb import KnowledgeBase
    from eventkb.app.central import find_central

    faults: list[InputError] = []

    def report(error: InputError) -> None:
        faults.append(error)
        say(str(error))

    with KnowledgeBase() as kb:
        explain = format is Format.table and not html
        findings = find_central(
            kb, sources or (), method=method, ranks=explain, columns=columns, on_error=report, workers=workers
        )
        if html:
            from eventkb.views import central_page, save_page

            save_page(html, central_page(((f.document, f.choices) for f in findings), method=method))
            say(f"Wrote {html}.")
        elif explain:
            shown = 0
            for shown, finding in enumerate(findings, 1):
                print(end="\n" * (shown > 1))
                _explain(finding)
            if not shown and not faults:
                say("No documents. Give a file, or store some with: eventkb ingest news PATH")
        else:
            print_rows((finding.row() for finding in findings), format)
    if faults:
        raise typer.Exit(1)


def _explain(finding: "Finding") -> None:
    from eventkb.views.outline import central_lines, rank_rows

    print("\n".join(central_lines(finding.document, finding.choices, finding.method)))
    rows = rank_rows(finding.document, finding.choices, finding.ranks)
    shown = max(_CHAINS_SHOWN, len(finding.choices))
    if rows:
        print()
        print_rows(rows[:shown], Format.table)
    if len(rows) > shown:
        print(f"… and {len(rows) - shown} more.")


WikinewsArgument = Annotated[
    Path, typer.Argument(exists=True, dir_okay=False, help="The Wikinews collection, as JSON Lines.")
]
LabelsArgument = Annotated[
    Path, typer.Argument(exists=True, dir_okay=False, help="The central mentions of some of its articles.")
]


@train.command("central")
def train_central(
    corpora: CorporaArgument,
    wikinews: WikinewsArgument,
    labels: LabelsArgument,
    own: Annotated[
        tuple[Path, Path] | None,
        typer.Option(metavar="NEWS LABELS", exists=True, help="Also learn from these articles and labels."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            dir_okay=False, help="The file to write.", show_default="in EVENTKB_HOME, for later runs"
        ),
    ] = None,
    keep_reader: Annotated[
        bool, typer.Option("--keep-reader", help="Keep the reader in use. Faster, and needs no PyTorch.")
    ] = False,
) -> None:
    """Train the default method and the regressions. The test half of LABELS is never read.

    Example: eventkb train central corpora wikinews.jsonl wikinews-central.jsonl
    """
    from eventkb import KnowledgeBase
    from eventkb.app import central_training

    with KnowledgeBase() as kb:
        written = central_training.train_central(
            kb, corpora, wikinews, labels, own=own, output=output, keep_reader=keep_reader
        )
    say(f"Wrote the model to {written}.")


@evaluate.command("central")
def evaluate_central(
    corpora: CorporaArgument,
    wikinews: WikinewsArgument,
    labels: LabelsArgument,
    model: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="Score this model.", show_default="the one in use"),
    ] = None,
    dev: Annotated[bool, typer.Option("--dev", help="Score only the development half of LABELS.")] = False,
    ablation: Annotated[
        bool,
        typer.Option("--ablation", help="Train the default method anew, and score it with parts left out."),
    ] = False,
    format: FormatOption = Format.table,
) -> None:
    """Score every method from raw Wikinews text, and with gold chains on the folder eventstoryline.

    Example: eventkb evaluate central corpora wikinews.jsonl wikinews-central.jsonl
    """
    from eventkb import KnowledgeBase
    from eventkb.app import central_evaluation

    if ablation:
        if model or dev:
            raise InputError("--ablation trains models of its own, so it takes neither --model nor --dev.")
        print_rows(central_evaluation.ablate_central(corpora, wikinews, labels), format)
        return
    with KnowledgeBase() as kb:
        half: Half = "development" if dev else "test"
        rows = central_evaluation.evaluate_central(kb, corpora, wikinews, labels, half=half, model=model)
    print_rows(rows, format)
