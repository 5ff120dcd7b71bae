"""Auto-bet: the services and forms around the pure strategies."""
