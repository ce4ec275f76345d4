"""Where the site listens, and the address by which browsers know it."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

from grader.errors import UserError

DEFAULT_PORT = 8470
LOCAL_NAMES = ["localhost", "127.0.0.1"]


@dataclass(frozen=True)
class Address:
    host: str = "127.0.0.1"
    port: int = DEFAULT_PORT
    public_url: str | None = None  # a proxy's, or this machine's as others see it

    @property
    def url(self) -> str:
        return self.public_url.rstrip("/") if self.public_url else f"http://127.0.0.1:{self.port}"

    @property
    def names(self) -> list[str]:
        """What a request's Host header may say. Any other name may be a page that points its own at this machine."""
        return [*LOCAL_NAMES, urlsplit(self.url).hostname or ""]

    @property
    def encrypted(self) -> bool:
        return urlsplit(self.url).scheme == "https"

    def check(self, allow_http: bool) -> None:
        """Refuses an address that is malformed, or at which grades would cross a network unencrypted."""
        try:
            listens_locally = self.host == "localhost" or ipaddress.ip_address(self.host).is_loopback
            url = urlsplit(self.url)
        except ValueError as error:
            raise UserError(f"--host takes an IP address, and --url a web address: {error}.") from None
        if url.scheme not in ("http", "https") or not url.hostname or url.path or url.query or url.fragment:
            raise UserError(f"--url takes an address with no path, such as https://marks.example.edu, not {self.url}.")
        reached_safely = self.encrypted or url.hostname in LOCAL_NAMES
        if not allow_http and not (listens_locally and reached_safely):
            raise UserError(
                "Grades and sign-in links would cross the network unencrypted. Use an SSH tunnel, or an HTTPS proxy "
                "on this machine with --url https://NAME. On a network that you trust, add --allow-http."
            )


def sign_in_link(site_url: str, token: str) -> str:
    return f"{site_url}/sign-in/{token}"
