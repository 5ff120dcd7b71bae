"""The table's WebSocket."""
