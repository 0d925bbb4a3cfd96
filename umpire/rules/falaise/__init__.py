"""Falaise Gap, by Richard Partridge."""
