"""The command that brings every prediction up to date."""

import typer

from eventkb.app.cli.groups import infer
from eventkb.app.cli.parallel import SchedulerOption, WorkersOption


@infer.callback(invoke_without_command=True)
def infer_everything(
    context: typer.Context, workers: WorkersOption = None, scheduler: SchedulerOption = None
) -> None:
    if context.invoked_subcommand:
        if workers or scheduler:
            raise typer.BadParameter(f"Give the options after `{context.invoked_subcommand}`.")
        return
    from eventkb import KnowledgeBase
    from eventkb.app import infer as workflow

    with KnowledgeBase() as kb:
        print(workflow.infer(kb, workers=workers, scheduler=scheduler))
