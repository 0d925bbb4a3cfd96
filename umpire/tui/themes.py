"""The palette as Textual themes, for the screens that use Textual's own widgets."""

from textual.theme import Theme

from umpire.boards.palette import style_of


def theme(*, dark: bool) -> Theme:
    def colour(role: str, *, background: bool = False) -> str:
        style = style_of(role, dark)
        found = style.bgcolor if background else style.color
        assert found
        return found.name

    return Theme(
        name=theme_name(dark=dark),
        dark=dark,
        primary=colour("water"),
        accent=colour("accent"),
        success=colour("good"),
        warning=colour("warn"),
        error=colour("bad"),
        foreground=colour("page"),
        background=colour("page", background=True),
        surface=colour("page", background=True),
        panel=colour("panel", background=True),
    )


def theme_name(*, dark: bool) -> str:
    return "umpire-dark" if dark else "umpire-light"
