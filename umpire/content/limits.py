"""How big a file may be. Each limit is far above any real battle, and its refusal names it."""

MEGABYTE = 1_000_000

LARGEST_FILE = 5 * MEGABYTE
MOST_ITEMS = 2_000  # units in a scenario, cards in a deck, or entries in any other list
LONGEST_TEXT = 10_000  # characters in one value
DEEPEST_NESTING = 20
