"""Where the app listens, and the address by which people reach it."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from sounding.engines.servers.address import Address as ServerAddress
from sounding.errors import UsageError


def is_loopback(host: str) -> bool:
    try:
        return ServerAddress(f"//{in_url(host)}").is_local
    except ValueError:
        return False


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


@dataclass(frozen=True)
class SiteAddress:
    """`url` has a scheme, a host and perhaps a port. Links are made from it, never from a request's Host header."""

    url: str

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.url)
            plain = parts.port != 0 and self.url == f"{parts.scheme}://{parts.netloc}" and not parts.username
        except ValueError:
            plain = False
        if not plain or parts.scheme not in ("http", "https") or not parts.hostname:
            raise UsageError("Write --url as a scheme and a host, with no path, such as https://sounding.example.org.")
        if not self.secure and not is_loopback(parts.hostname):
            raise UsageError("Patient text must not cross a network in the clear. Give --url an https:// address.")

    @property
    def secure(self) -> bool:
        return self.url.startswith("https:")

    def answers_to(self, host_header: str) -> bool:
        """Any other name is a page elsewhere that has pointed its own domain at this machine."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        return is_loopback(name) or name == urlsplit(self.url).hostname
