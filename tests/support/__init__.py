"""What many tests need: a game in memory, and lines typed into it."""

from umpire.session import Session


def start(scenario, seed=1, players=(), path=None):
    return Session.create(scenario, path, seed=seed, players=players)


def play(session, *lines, auto=False):
    """Types the lines, and returns what the room was told."""
    told = []
    for line in lines:
        reply = session.enter(line, auto=auto)
        told += [event.text for event in reply.events] + [reply.message]
    return "\n".join(filter(None, told))
