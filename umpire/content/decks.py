"""Finds the files of decks and charts."""

from pathlib import Path

from umpire.content import folders
from umpire.content.files import ContentError, is_file
from umpire.content.values import key_of, shown
from umpire.engine.text import did_you_mean


def deck_paths() -> list[Path]:
    """The user's own, then the shipped ones."""
    return [
        *folders.toml_files(folders.decks_folder()),
        *folders.toml_files(folders.shipped_decks_folder()),
    ]


def find_deck(name: str, beside: Path | None = None) -> Path:
    """Looks beside the scenario, then in the user's decks, then among the shipped ones.

    A shipped scenario gets the shipped deck, whatever the user has called theirs.
    """
    stem = name[: -len(".toml")] if name.lower().endswith(".toml") else name
    paths = deck_paths()
    if beside and folders.is_shipped(beside):
        paths = folders.toml_files(folders.shipped_decks_folder())
    elif beside:
        for folder in (beside.parent, beside.parent / "decks", beside.parent.parent / "decks"):
            path = folder / f"{stem.replace(chr(92), '/')}.toml"
            if is_file(path) and path != beside:
                return path
        paths = [path for path in folders.toml_files(beside.parent) if path != beside] + paths
    if found := [path for path in paths if key_of(path.stem) == key_of(stem)]:
        return found[0]
    advice = did_you_mean(stem[:80], (path.stem for path in paths))
    raise ContentError(f"There is no deck or chart called {shown(name)}.{advice}")
