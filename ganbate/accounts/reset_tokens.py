from typing import Any

from django.contrib.auth.tokens import PasswordResetTokenGenerator


class _ResetTokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        """Whatever ends a player's sessions, such as a new role, ends their reset links too."""
        return f"{super()._make_hash_value(user, timestamp)}:{user.session_epoch}"


reset_tokens = _ResetTokens()
