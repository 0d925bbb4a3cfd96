"""A question, with what each answer would mean."""

from umpire.boards.lines import Block, Line, Span, joined, line, width_of, wrap
from umpire.engine.kinds import quoted
from umpire.engine.questions import Question
from umpire.engine.text import percent

_DOT = Span(" · ", "edge")
_MOST_OPTIONS = 8


def question_lines(question: Question, width: int) -> Block:
    """The question, its answers, then any detail: so that a short screen loses only detail."""
    asked, answers = line(Span(question.text, "strong")), _answers(question)
    together = line(asked, "   ", answers)
    first = [together] if width_of(together) <= width else [asked, answers]
    rows = [*first, *(line(Span(text, "muted")) for text in question.detail)]
    return [part for row in rows if row for part in wrap(row, width, indent=2)]


def _answers(question: Question) -> Line:
    if question.bands:
        return joined(
            _DOT,
            (
                line(Span(band.faces, "key"), f" {band.meaning} ", Span(percent(band.p), "muted"))
                for band in question.bands
            ),
        )
    shown = [
        line(
            Span(option.id, "key", quoted(option.id)),
            Span(str(option).removeprefix(option.id), click=quoted(option.id)),
        )
        for option in question.options[:_MOST_OPTIONS]
    ]
    more = len(question.options) - len(shown)
    return joined(_DOT, [*shown, Span(f"{more} more" if more else "", "muted")])


def enter_hint(question: Question) -> str:
    """What a bare Enter would do."""
    if question.by_chance:
        return "Enter rolls for you" if question.die else "Enter leaves it to the app"
    return "" if question.default is None else f"Enter: {question.default}"
