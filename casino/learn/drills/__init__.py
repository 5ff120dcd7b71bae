"""Drills for payouts, roads and the count, and the timed test that mixes them."""
