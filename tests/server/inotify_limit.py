"""inotify's limit, as the C library reports it. The real one is shared with other programs."""

import ctypes
import errno
from collections import defaultdict


def allow_two_watches(patch=setattr):
    from watchdog.observers import inotify_c  # only Linux can import it

    def add_watch(instance, path, mask):
        if len(watched[instance] | {path}) > 2:
            ctypes.set_errno(errno.ENOSPC)
            return -1
        watched[instance].add(path)
        return real(instance, path, mask)

    real, watched = inotify_c.inotify_add_watch, defaultdict(set)
    patch(inotify_c, "inotify_add_watch", add_watch)
