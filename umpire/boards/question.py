"""A question, with what each answer would mean."""

from collections.abc import Sequence

from umpire.boards.lines import Block, Line, Span, joined, line, width_of, wrap
from umpire.engine.dice import Band
from umpire.engine.kinds import quoted
from umpire.engine.options import Option
from umpire.engine.questions import Question
from umpire.engine.text import percent

_DOT = Span(" · ", "edge")
_MOST_OPTIONS = 8


def question_lines(question: Question, width: int) -> Block:
    """The question, its answers, then any detail: so that a short screen loses only detail."""
    asked = line(Span(question.text, "strong"))
    answers = _bands(question.bands, width) if question.bands else _options(question.options)
    together = line(asked, "   ", answers)
    first = [together] if width_of(together) <= width else [asked, answers]
    rows = [*first, *(line(Span(text, "muted")) for text in question.detail)]
    return [part for row in rows if row for part in wrap(row, width, indent=2)]


def _bands(bands: Sequence[Band], width: int) -> Line:
    """The faces say the odds too, so the percentages give way rather than take another row."""
    faces = [line(Span(band.faces, "key"), f" {band.meaning}") for band in bands]
    odds = [Span(f" {percent(band.p)}", "muted") for band in bands]
    both = joined(_DOT, map(line, faces, odds))
    return both if width_of(both) <= width else joined(_DOT, faces)


def _options(options: Sequence[Option]) -> Line:
    shown = [
        line(
            Span(option.id, "key", quoted(option.id)),
            Span(str(option).removeprefix(option.id), click=quoted(option.id)),
        )
        for option in options[:_MOST_OPTIONS]
    ]
    more = len(options) - len(shown)
    return joined(_DOT, [*shown, Span(f"{more} more" if more else "", "muted")])


def enter_hint(question: Question) -> str:
    """What a bare Enter would do."""
    if question.by_chance:
        return "Enter rolls for you" if question.die else "Enter leaves it to the app"
    return "" if question.default is None else f"Enter: {question.default}"
