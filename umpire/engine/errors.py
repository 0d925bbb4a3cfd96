"""The ways a line or a file can be refused. Each message is fit to show the umpire."""


class UmpireError(Exception):
    """Something was refused, and nothing was changed."""


class MalformedError(UmpireError):
    """The input can't be read: an unknown verb or unit, or a 7 on a d6."""


class AmbiguousError(MalformedError):
    """The input could mean more than one thing."""


class ImpossibleError(UmpireError):
    """The line reads well but makes no sense now, so it can't be overruled."""


class IllegalError(UmpireError):
    """The line breaks a rule. The same line ending in `!` overrules it."""

    def __init__(self, reason: str, rule: str) -> None:
        super().__init__(f"{reason}. End the line with ! to overrule.")
        self.reason = reason
        self.rule = rule
