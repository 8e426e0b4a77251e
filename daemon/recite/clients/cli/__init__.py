"""The `recite` command. Each command only translates between the terminal and the API."""
