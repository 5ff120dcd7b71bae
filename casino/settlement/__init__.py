"""The one way in which deals move Coins, with their request keys and running totals."""
