"""Where the models' weights are: the user's own, or else those that ship."""

from pathlib import Path

from eventkb.folders import home_folder

SHIPPED = Path(__file__).with_name("data")
STAGES = ("triggers", "coreference", "pairwise", "realis", "subevents")


def own_folder() -> Path:
    """Where `train chains` writes by default."""
    return home_folder() / "models" / "chains"


def weight_files(folder: Path | None = None) -> list[Path]:
    """One file a stage: from `folder`, or by default from the user's own models, or else the package's."""
    if folder is None:
        own = weight_files(own_folder())
        return own if any(path.exists() for path in own) else weight_files(SHIPPED)
    return [folder / f"{stage}.npz" for stage in STAGES]
