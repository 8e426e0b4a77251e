"""Whether a server on this machine is run by another person, where the system shows who runs it."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from recite.models.privacy import is_on_this_machine

Address = IPv4Address | IPv6Address

_SOCKET_TABLES = Path("/proc/net/tcp"), Path("/proc/net/tcp6")
_LOGIN_DEFS = Path("/etc/login.defs")
_LISTENING = "0A"
_FIRST_PERSON = 501 if sys.platform == "darwin" else 1000
_SYSTEM_IDS = range(61184, 65536)  # those that systemd lends to services, and nobody's
_WINDOWS_SYSTEM = "NT AUTHORITY\\", "NT SERVICE\\"


@dataclass(frozen=True)
class _Listener:
    address: Address
    person: str | None
    """The name of its account, unless that is this one, the system's, or not shown."""


def other_person_at(url: str) -> str | None:
    """The name of their account. Root, Ollama's own account and other services are no person."""
    if not is_on_this_machine(url):
        return None
    parts = urlsplit(url)
    port = parts.port or (443 if parts.scheme == "https" else 80)
    listeners = list(_from_proc(port) if sys.platform == "linux" else _from_processes(port))
    reached = (each for to in _targets(parts.hostname or "") for each in _reached(to, listeners))
    return next((each.person for each in reached if each.person), None)


def _targets(host: str) -> list[Address]:
    if host == "localhost" or ip_address(host).is_unspecified:
        return [IPv4Address("127.0.0.1"), IPv6Address("::1")]
    return [ip_address(host)]


def _reached(target: Address, listeners: list[_Listener]) -> list[_Listener]:
    """A connection goes to one on that very address, and failing that to one on all addresses."""
    for address in (target, type(target)(0), IPv6Address(0)):
        if found := [each for each in listeners if each.address == address]:
            return found
    return []


def _from_proc(port: int) -> Iterator[_Listener]:
    """Linux shows everyone the account of each socket, though not its process."""
    for table in _SOCKET_TABLES:
        with suppress(OSError):
            for line in table.read_text(encoding="ascii").splitlines()[1:]:
                _, local, _, state, _, _, _, uid, *_ = line.split()
                if state == _LISTENING and local.endswith(f":{port:04X}"):
                    words = (int(word, 16) for word in re.findall(r"\w{8}", local))
                    address = ip_address(b"".join(w.to_bytes(4, sys.byteorder) for w in words))
                    mapped = address.ipv4_mapped if isinstance(address, IPv6Address) else None
                    yield _Listener(mapped or address, _person(int(uid)))


def _from_processes(port: int) -> Iterator[_Listener]:
    """Elsewhere it may take an administrator to see whose a socket is."""
    with suppress(psutil.Error):
        for each in psutil.net_connections("tcp"):
            local = each.laddr
            if each.status == psutil.CONN_LISTEN and each.pid and local and local.port == port:
                yield _Listener(ip_address(local.ip), _person_of(psutil.Process(each.pid)))


def _person_of(process: psutil.Process) -> str | None:
    if sys.platform != "win32":
        return _person(process.uids().effective)
    name = process.username()
    is_ours = name == psutil.Process().username()
    return None if is_ours or name.upper().startswith(_WINDOWS_SYSTEM) else name


def _person(uid: int) -> str | None:
    if sys.platform == "win32":
        return None
    import pwd  # Windows has none

    if uid == os.geteuid() or uid < _first_person() or uid in _SYSTEM_IDS:
        return None
    try:
        name = pwd.getpwuid(uid).pw_name
    except KeyError:
        return str(uid)
    return None if name == "ollama" else name


def _first_person() -> int:
    with suppress(OSError):
        if found := re.search(rb"^UID_MIN\s+(\d+)", _LOGIN_DEFS.read_bytes(), re.MULTILINE):
            return int(found[1])
    return _FIRST_PERSON
