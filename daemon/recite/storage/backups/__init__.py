"""Keeping a home's files safe: checks, backups and recovery.

It needs only the standard library, so a client can use it when the daemon cannot start.
"""
