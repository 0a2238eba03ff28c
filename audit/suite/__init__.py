"""The suite file, `audit.toml`: tools, prompts, model settings and scenarios."""

from pathlib import Path

DEFAULT = Path("audit.toml")
BUILT_IN = Path(__file__).parents[1] / "examples" / "units" / "audit.toml"


def chosen(named: Path | None, folder: Path = Path()) -> Path | None:
    """The suite that the user named, or the one in `folder`. No other file is ever taken for a suite."""
    if named:
        return named / DEFAULT if named.is_dir() else named
    return folder / DEFAULT if (folder / DEFAULT).exists() else None


def suite_arguments(path: Path | None) -> list[str]:
    """What a suggested command needs in order to use the same suite."""
    return [] if path in (None, BUILT_IN, DEFAULT) else ["--suite", str(path)]
