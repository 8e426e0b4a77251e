"""`python -m recite`, which is the same as the `recite` command."""

from recite.clients.cli.main import main

main()
