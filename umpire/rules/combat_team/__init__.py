"""Combat Team, by Don Bailey."""
