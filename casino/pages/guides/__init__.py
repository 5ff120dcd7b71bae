"""The pages that explain the rules, the odds and Coins."""
