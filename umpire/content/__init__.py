"""Finds, reads, checks and writes scenarios, decks, charts and spreadsheets."""
