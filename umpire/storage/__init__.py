"""The save file: its lines, its lock, its TinyDB tables and its format versions."""
