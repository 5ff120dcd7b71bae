"""The codes with which the server closes a WebSocket. Each is 4000 plus the nearest HTTP status."""

UNREADABLE = 4400
SIGNED_OUT = 4401
NOT_FOUND = 4404
TOO_MANY_SOCKETS = 4409
TOO_LARGE = 4413
NO_ROOM_TO_WATCH = 4423
TOO_FAST = 4429
FAULT = 4500
RESTARTING = 4503
