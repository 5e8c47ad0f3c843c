"""Keeps other web sites from reaching the workbench through the user's own browser."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose


class OwnSiteOnly:
    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        self.hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    def _is_ours(self, headers: Headers) -> bool:
        host = headers.get("host", "").lower()
        # Another site may link to a page, but not load one, and a browser says which it is doing.
        is_loaded_by_another = (
            headers.get("sec-fetch-site") == "cross-site" and headers.get("sec-fetch-dest") != "document"
        )
        return host in self.hosts and headers.get("origin") in (None, f"http://{host}") and not is_loaded_by_another

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def unframed(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update({"X-Frame-Options": "DENY", "X-Content-Type-Options": "nosniff"})
            await send(message)

        if scope["type"] == "lifespan" or self._is_ours(Headers(scope=scope)):
            await self.app(scope, receive, unframed)
        elif scope["type"] == "http":
            await PlainTextResponse("The workbench answers only its own pages.", 403)(scope, receive, send)
        else:
            await WebSocketClose()(scope, receive, send)
