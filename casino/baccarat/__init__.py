"""The rules of the game, free of Django: everything that decides a card or a cent."""
