"""Dice, cards, questions, commands and patches. Pure, and knows no wargame."""
