"""The names by which the server may be reached, and what a request must show."""

import secrets
import socket
from dataclasses import dataclass, field
from ipaddress import ip_address

import psutil

LOOPBACK = frozenset({"127.0.0.1", "localhost", "::1"})
PASS_HEADER = "FaciesLab-Pass"
SIGN_IN = (
    "To open this FaciesLab, use the whole address that it printed when it started, with its token. "
    "If it is a colleague's, ask them for a new link."
)


@dataclass(frozen=True)
class Access:
    """The server's host names. If it is shared, `key` signs its links and `network` has the addresses to give out."""

    hosts: frozenset[str] = LOOPBACK
    network: tuple[str, ...] = ()
    key: str = field(default="", repr=False)


PRIVATE = Access()


def shared_access() -> Access:
    """A new key, for this machine's name and its own addresses. Nothing is looked up on the network."""
    cards = psutil.net_if_addrs().values()
    addresses = [ip_address(each.address) for card in cards for each in card if each.family == socket.AF_INET]
    network = tuple(str(each) for each in addresses if not each.is_loopback and not each.is_link_local)
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return Access(LOOPBACK | {*network, name, short, f"{short}.local"}, (*network, name), secrets.token_urlsafe(24))
