"""The start screen, the game and the look-up desk."""
