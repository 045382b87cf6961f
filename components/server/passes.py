"""What a request shows to be let in: a pass, which is worth nothing once this run of the server ends.

Another account on the machine can listen on another port, where cookies also go, or on this port once it is free. So a
browser gets no cookie. Its page keeps a key that it cannot read back, and makes each run's pass by signing that run's
challenge; see `assets/base/sign_in.js`.
"""

import hashlib
import hmac
import re
import secrets

OWNER = ""
"""The owner's name as a visitor. A guest's is the name of their folder of copies."""


def new_token() -> str:
    return secrets.token_hex(24)


def same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


def _short_hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:16]


def _signed(key: str, text: str) -> str:
    return hmac.digest(key.encode(), text.encode(), "sha256").hex()


class Passes:
    """One run's passes. `secret` is the home's lasting one, and `share_key` is empty unless this run is shared."""

    def __init__(self, secret: str, share_key: str) -> None:
        self._secret, self._share_key = secret, share_key
        self.home, self.challenge = _short_hash(secret), secrets.token_hex(16)

    def browser_key(self, port: str) -> str:
        """A key for one port only, so that whoever takes over that port cannot get passes for another."""
        return _signed(self._secret, f"port {port}")

    def for_owner(self, port: str) -> str:
        return _signed(self.browser_key(port), self.challenge)

    def for_guest(self, earlier_pass: str) -> str:
        """A guest of an earlier run keeps their name, and so finds their copies again."""
        known = re.match(r"[0-9a-f]{32}(?=\.)", earlier_pass)
        guest = known[0] if known else secrets.token_hex(16)
        return f"{guest}.{_signed(self._share_key, guest)}"

    def holder(self, given: str, port: str) -> str | None:
        """Whose pass this is, or None for a stranger's."""
        if same(given, self.for_owner(port)):
            return OWNER
        is_guest = self._share_key and same(given, self.for_guest(given))
        return _short_hash(given.partition(".")[0]) if is_guest else None
