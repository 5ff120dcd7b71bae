"""The odds of the next hand at a shoe table, counted from the cards that are still unseen."""
