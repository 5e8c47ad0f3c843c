"""Puts the pages together, and serves them."""

import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, Response
from nicegui import app, ui
from pydantic import BaseModel

from maneuvers import Assistant
from maneuvers.present.folder import Folder
from maneuvers.web import jobs
from maneuvers.web.balance_view import BalanceView
from maneuvers.web.catalog_view import catalog_view
from maneuvers.web.fight_view import FightView
from maneuvers.web.frame import STATIC, frame
from maneuvers.web.guard import OwnSiteOnly
from maneuvers.web.setup_view import SetupView, fights_to_pick
from maneuvers.web.tables import Tables
from maneuvers.web.write_view import WriteView, texts_in


class Spot(BaseModel):
    """A place in a text that may not have been saved yet."""

    name: str
    text: str
    line: int
    column: int


def _add_help(folder: Folder) -> None:
    def assistant(spot: Spot) -> Assistant:
        return Assistant(texts_in(folder) | {spot.name: spot.text})

    @app.post("/completions")
    def completions(spot: Spot) -> list[dict[str, Any]]:
        return list(map(asdict, assistant(spot).completions(spot.name, spot.line, spot.column)))

    @app.post("/meaning")
    def meaning(spot: Spot) -> dict[str, Any] | None:
        found = assistant(spot).meaning(spot.name, spot.line, spot.column)
        return asdict(found) if found else None

    @app.get("/editor.js")
    def script() -> Response:
        return Response((STATIC / "editor.js").read_bytes(), media_type="text/javascript")


def _add_pages(folder: Folder) -> None:
    tables = Tables(folder)

    @ui.page("/")
    def write(file: str = "", line: int = 0) -> None:
        with frame(folder, "Write"):
            WriteView(folder, file, line)

    @ui.page("/catalog")
    def catalog(game: str = "", file: str = "") -> None:
        with frame(folder, "Write"):
            catalog_view(folder, game, file)

    @ui.page("/fight")
    def fight(scene: str = "", saved: str = "") -> None:
        with frame(folder, "Fight"):
            if saved:
                FightView(tables, saved)
            elif scene:
                SetupView(tables, scene)
            else:
                fights_to_pick(folder)

    @ui.page("/balance")
    def balance() -> None:
        with frame(folder, "Balance"):
            BalanceView(folder)


def serve(root: Path, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Until Ctrl+C."""
    folder, site = Folder(root), FastAPI(openapi_url=None)
    _add_help(folder)
    _add_pages(folder)
    app.on_startup(ready)
    app.on_startup(jobs.get_ready)
    app.on_shutdown(jobs.stop_all)
    ui.run_with(
        site,
        title="maneuvers",
        favicon="🎲",
        dark=None,
        tailwind=False,
        show_welcome_message=False,
        reconnect_timeout=15,
    )
    guarded = OwnSiteOnly(site, listener.getsockname()[1])
    config = uvicorn.Config(
        guarded, log_level="warning", ws="wsproto", proxy_headers=False, timeout_graceful_shutdown=2
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
