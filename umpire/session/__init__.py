"""One open game: type a line, answer, undo, redo, view."""

from umpire.session.replies import Preview, Reply
from umpire.session.saved_game import SavedGame, check_save
from umpire.session.session import Session
from umpire.storage.files import is_save

__all__ = ["Preview", "Reply", "SavedGame", "Session", "check_save", "is_save"]
