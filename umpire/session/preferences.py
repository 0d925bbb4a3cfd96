"""The one thing that Umpire remembers between games: the theme."""

from contextlib import suppress

from umpire.content.folders import home


def prefers_dark() -> bool:
    try:
        return (home() / "theme").read_text(encoding="utf-8").strip() != "light"
    except (OSError, ValueError):
        return True


def remember_theme(*, dark: bool) -> None:
    with suppress(OSError):  # the theme still changes for tonight
        home().mkdir(parents=True, exist_ok=True)
        (home() / "theme").write_text("dark" if dark else "light", encoding="utf-8")
