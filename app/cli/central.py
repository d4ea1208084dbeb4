"""Commands that show, train and score central events."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from eventkb.app.cli.chains import CorporaArgument
from eventkb.app.cli.groups import app, evaluate, train
from eventkb.app.cli.news import DateColumn, DayFirstOption, IdColumn, TextColumn, TitleColumn, UrlColumn
from eventkb.app.cli.output import Format, FormatOption, print_rows, say
from eventkb.app.cli.parallel import WorkersOption
from eventkb.app.cli.views import HtmlOption
from eventkb.errors import InputError
from eventkb.inference.central.methods import Method
from eventkb.text import printable

if TYPE_CHECKING:
    from eventkb.app.central import Finding
    from eventkb.documents import Document, Mention
    from eventkb.inference.central.halves import Half

_CONTEXT = 45  # characters on each side of a mention
_CHAINS_SHOWN = 8


@app.command()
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
    id_column: IdColumn = None,
    title_column: TitleColumn = None,
    text_column: TextColumn = None,
    date_column: DateColumn = None,
    url_column: UrlColumn = None,
    day_first: DayFirstOption = None,
    workers: WorkersOption = None,
) -> None:
    """Show the central event of news articles, with its mentions and the ranks. Nothing is stored.

    Example: eventkb central article.txt --method realis
    """
    from eventkb import KnowledgeBase
    from eventkb.app.central import find_central
    from eventkb.ingest.news import Columns

    columns = Columns(
        id=id_column,
        title=title_column,
        text=text_column,
        date=date_column,
        url=url_column,
        day_first=day_first,
    )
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
    document, chains = finding.document, finding.document.chains or ()
    print(printable(f"{document.id}: {document.title}" if document.title else document.id))
    if not finding.choices:
        print(f"No central event (method {finding.method}).")
    for chain, name, score in finding.choices:
        print(printable(f"Central event: {name.text} (method {finding.method}, score {score:.2f})"))
        for mention in chains[chain].mentions:
            place = "headline" if mention.field == "title" else f"sentence {mention.sentence}"
            print(f"  {place:<12} {_in_context(document, mention)}")
    chosen = {choice.chain for choice in finding.choices}
    ranked = sorted(
        finding.ranks, key=lambda row: (row.chain not in chosen, row.size_rank, row.position_rank)
    )
    rows = [
        {
            "chain": chains[row.chain].name,
            "central": row.chain in chosen,
            "size (rank)": f"{row.size} ({row.size_rank})",
            "stretch (rank)": f"{row.stretch} ({row.stretch_rank})",
            "position (rank)": f"{row.position} ({row.position_rank})",
            "enriched size (rank)": f"{row.enriched_size} ({row.enriched_size_rank})",
            "realis": chains[row.chain].realis,
        }
        for row in ranked[: max(_CHAINS_SHOWN, len(chosen))]
    ]
    if rows:
        print()
        print_rows(rows, Format.table)
    if len(ranked) > len(rows):
        print(f"… and {len(ranked) - len(rows)} more.")


def _in_context(document: "Document", mention: "Mention") -> str:
    text = getattr(document, mention.field)
    before = text[max(mention.start - _CONTEXT, 0) : mention.start]
    after = text[mention.end : mention.end + _CONTEXT]
    if mention.start > _CONTEXT:
        before = "… " + before.partition(" ")[2]
    if mention.end + _CONTEXT < len(text):
        after = after.rpartition(" ")[0] + " …"
    return printable(" ".join(f"{before}[{mention.text}]{after}".split()))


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
) -> None:
    """Train the default method and the regressions. The test half of LABELS is never read.

    Example: eventkb train central corpora wikinews.jsonl wikinews-central.jsonl
    """
    from eventkb import KnowledgeBase
    from eventkb.app import central_training

    with KnowledgeBase() as kb:
        written = central_training.train_central(kb, corpora, wikinews, labels, own=own, output=output)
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
        bool, typer.Option("--ablation", help="Cross-validate the default method with parts left out.")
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
