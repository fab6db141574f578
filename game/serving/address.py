"""Where the server listens: claiming the port, and telling people how to get there."""

import errno
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import ip_address
from pathlib import Path

#: The Fetch standard's "bad ports", to which no browser connects, from 1024 on.
BLOCKED_PORTS = {1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566}
BLOCKED_PORTS |= {6665, 6666, 6667, 6668, 6669, 6679, 6697, 10080}


class CannotListen(Exception):
    """The message is one line that names the setting to change."""


@contextmanager
def claimed(host: str, port: int) -> Iterator[str]:
    """The host's address, with this port kept from any other server of ours.

    Granian would quietly share a port with another of its kind.
    """
    with ExitStack() as held:
        try:
            address = _try_port(host, port)
            if sys.platform == "linux":
                # Only the workers listen, a second from now. A name that one process at a time can
                # have, and that goes when the process does, keeps the port until then.
                claim = held.enter_context(socket.socket(socket.AF_UNIX))
                claim.bind(f"\0twenty48 {address} {port}")
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                problem = f"port {port} is in use; free it, or {_other_port(host, port)}"
            else:
                problem = f"cannot listen on GAME_HOST {host!r}, PORT {port}: {error}"
            raise CannotListen(problem) from None
        yield address


def _try_port(host: str, port: int) -> str:
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    family, *_, address = min(found, key=lambda entry: entry[0])
    with socket.socket(family) as probe:  # it never listens, so nobody takes it for the server
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
        probe.bind(address)
    return str(address[0])


def _other_port(host: str, port: int) -> str:
    """Advice that names the next port which is free, and which browsers allow."""
    for other in range(port + 1, 2**16):
        with suppress(OSError):
            if other not in BLOCKED_PORTS and _try_port(host, other):
                return f"use --port {other}"
    return "use another --port"


def own_host(address: str) -> str:
    """At which this machine reaches a server that listens on `address`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)


def directions(address: str, port: int) -> str:
    """What to print once the server answers."""
    lines = [f"twenty48 is at {_url(own_host(address), port)} (Ctrl-C stops it)"]
    if port in BLOCKED_PORTS:
        lines.append(f"Browsers block port {port}. To play, {_other_port(address, port)}.")
    elif ip_address(address).is_loopback:
        lines.append("To play on a phone on the same network, start it with --host 0.0.0.0")
    elif _in_container():
        lines.append("That is inside this container. Outside it, use the port that you published.")
    elif ip_address(address).is_unspecified and (nearby := _network_address()):
        lines.append(f"On a phone on the same network, open {_url(nearby, port)}")
    return "\n".join(lines)


def _in_container() -> bool:
    """Our image, Podman and systemd-nspawn set the variable, and Docker leaves the file."""
    return "container" in os.environ or Path("/.dockerenv").exists()


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _network_address() -> str | None:
    """This machine's address on its default route. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # reserved for documentation, so it is on no network
        return str(probe.getsockname()[0])
    return None
