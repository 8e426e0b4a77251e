"""Caches that an idle daemon empties."""

from typing import Protocol, TypeVar


class _Cache(Protocol):
    def cache_clear(self) -> None: ...


C = TypeVar("C", bound=_Cache)

_caches: list[_Cache] = []


def until_idle(cached: C) -> C:
    """Have a cache emptied when the daemon falls idle. It goes above `@cache` or `@lru_cache`."""
    _caches.append(cached)
    return cached


def empty_all() -> None:
    for each in _caches:
        each.cache_clear()
