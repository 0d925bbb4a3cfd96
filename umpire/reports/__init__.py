"""Pages for people who can't see the laptop: sheets to print, and the after-action report.

Every page is made for an audience, from what the system lists for that audience.
"""
