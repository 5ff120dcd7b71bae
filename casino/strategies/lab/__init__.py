"""The strategy lab: several strategies side by side, on the same simulated cards."""
