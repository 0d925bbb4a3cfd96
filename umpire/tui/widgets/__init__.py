"""The parts of a screen. Each keeps its own state and draws itself as lines."""
