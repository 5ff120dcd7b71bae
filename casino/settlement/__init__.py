"""Settling deals: paying wagers, storing receipts and updating totals. No other code lets a deal move Coins."""
