"""The requests and replies that the daemon and its clients share, and the routes that carry them.

Each module holds one area. They use only the standard library, so that a client starts fast.
"""
