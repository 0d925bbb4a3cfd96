"""The terminal app. It is the only package that imports Textual."""
