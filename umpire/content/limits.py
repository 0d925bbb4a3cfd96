"""How big a file may be. Each limit is far above any real battle, and its refusal names it."""

MEGABYTE = 1_000_000

LARGEST_FILE = 5 * MEGABYTE
LARGEST_UNPACKED = 25 * MEGABYTE  # a workbook is a zip file, which can hide a great deal
MOST_ITEMS = 2_000  # units in a scenario, cards in a deck, or entries in any other list
MOST_ENTRIES = 10_000  # in all the lists of one file
MOST_LINES = 100_000
MOST_VALUES = 100_000  # in a TOML file, or cells in a spreadsheet
MOST_ROWS = 5_000  # of a spreadsheet, not counting empty ones
MOST_COLUMNS = 200
LONGEST_TEXT = 10_000  # characters in one value
DEEPEST_NESTING = 20
MOST_FAULTS = 100  # listed in one report; the rest are counted
