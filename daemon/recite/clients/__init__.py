"""The daemon's clients: the API client, the command line, the window and the MCP server."""
