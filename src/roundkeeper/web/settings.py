"""How the server is reached, and the stated limits on requests."""

import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, ip_address
from urllib.parse import urlsplit

from roundkeeper.engine.errors import Malformed

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_VIRTUAL_INTERFACE = re.compile(
    r"^(docker|podman|br-|bridge|veth|virbr|vmnet|vmenet|vnic|vbox|lx[cd]|cni|u?tun|tap|ppp|ipsec|wg|zt)"
    r"|vmware|virtual|hyper-v|vpn|tailscale|zerotier|wireguard|nordlynx|hamachi|bluetooth|\*",
    re.IGNORECASE,
)
"""By Linux's and macOS's prefixes, and Windows's longer names, where a star marks its own hotspot."""
_WIRELESS_INTERFACE = re.compile(r"wl|wi-?fi|wireless|en0$", re.IGNORECASE)
_VIRTUALBOX_NETWORK = IPv4Network("192.168.56.0/24")
"""Windows may call that adapter just Ethernet 2."""


@dataclass(frozen=True)
class Settings:
    lan: bool = False
    public_url: str = ""
    """Where a reverse proxy offers the table, as `tidy_public_url` gives it."""
    largest_body: int = 64_000
    largest_gm_body: int = 64_000_000
    """An import has a limit of its own."""
    requests_a_second: float = 100
    """For each token; and for each address, of the requests that carry none."""
    burst: int = 400
    streams_a_seat: int = 20
    heartbeat_seconds: float = 10

    def answers_to(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, so only ours and bare addresses do.

        Starlette's TrustedHostMiddleware has no pattern for any address, and does not refuse in JSON.
        """
        machine = socket.gethostname().lower().removesuffix(".local")
        own = [*_LOOPBACK_NAMES, urlsplit(self.public_url).hostname]
        own += [machine, f"{machine}.local"] if self.lan else []
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in own or (self.lan and bool(ip_address(name)))
        except ValueError:
            return False


def tidy_public_url(url: str) -> str:
    """An address as a browser writes it in `Origin`."""
    url = url.strip().lower()
    try:
        parts = urlsplit(url if "://" in url else f"https://{url}")
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        host = parts.netloc.removesuffix(f":{usual_port}") if parts.port else parts.netloc
        if parts.hostname and not (parts.path.strip("/") or parts.query or parts.username):
            return f"{parts.scheme}://{host.encode('idna').decode()}"
    except (ValueError, KeyError):
        pass
    raise Malformed(f"'{url[:80]}' is no public address. Write one like https://table.example, with no path.")


def _unlikeliness(interface: str, address: IPv4Address) -> tuple[bool, ...]:
    return (
        bool(_VIRTUAL_INTERFACE.search(interface)),
        not _WIRELESS_INTERFACE.match(interface),
        address in _VIRTUALBOX_NETWORK,
        not address.is_private,
        not str(address).startswith("192.168."),
    )


def lan_addresses() -> list[str]:
    """This machine's addresses, the one likeliest to be on the room's Wi-Fi first."""
    import psutil

    states = psutil.net_if_stats()
    found = [
        (name, IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
    ]
    found.sort(key=lambda one: _unlikeliness(*one))
    return [str(address) for _, address in found if not address.is_loopback and not address.is_link_local]
