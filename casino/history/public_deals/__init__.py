"""Deals that their players have made public, at `/deals/<token>`."""
