"""The SDK's own client, talking to `recite mcp` over its standard input and output."""

import json
from contextlib import contextmanager
from dataclasses import dataclass

from anyio.from_thread import BlockingPortal, start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client


@dataclass
class Agent:
    portal: BlockingPortal
    client: Client

    def request(self, method, *arguments):
        return self.portal.call(getattr(self.client, method), *arguments)

    def call(self, tool, **arguments):
        """The client has checked the result against the tool's schema."""
        result = self.request("call_tool", tool, arguments)
        assert not result.is_error, result.content
        return result.structured_content

    def refusal(self, tool, **arguments):
        result = self.request("call_tool", tool, arguments)
        assert result.is_error, result.content
        return result.content[0].text

    def read(self, uri):
        return json.loads(self.request("read_resource", uri).contents[0].text)


@contextmanager
def connected(recite):
    """As a host would: from the printed configuration, and with few of the shell's variables."""
    entry = json.loads(recite.run("mcp", "--config").stdout)["mcpServers"]["recite"]
    caches = {
        k: v for k, v in recite.env.items() if k.startswith(("XDG_", "HF_", "ORT_", "PYTHON"))
    }
    log, garbled = recite.home.data / "mcp.stderr", []

    async def notice(message):
        if isinstance(message, Exception):
            garbled.append(message)

    with log.open("w", encoding="utf-8") as stderr, start_blocking_portal() as portal:
        transport = stdio_client(StdioServerParameters(**entry, env=caches), stderr)
        client = Client(transport, message_handler=notice)
        with portal.wrap_async_context_manager(client):
            yield Agent(portal, client)
    assert not garbled
    assert "Traceback" not in log.read_text(encoding="utf-8")
