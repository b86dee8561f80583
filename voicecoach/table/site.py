"""The routes, and the checks that every request must pass."""

from collections.abc import Mapping
from pathlib import Path
from string import Template

from aiohttp import web
from aiohttp.typedefs import Handler

from voicecoach.table import limits
from voicecoach.table.network import LOOPBACK
from voicecoach.table.transports import Transports

STATIC = Path(__file__).parent / "static"
_STYLE = '<link rel="stylesheet" href="/static/{0}/style.css" data-game="{0}">'

# Not from `mimetypes`: on Windows that reads the registry, where .js is often plain text.
_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
        "img-src 'self' data:; media-src blob:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "microphone=(self), camera=(self), geolocation=()",
    "Cache-Control": "no-cache",
}


def static_files(games: Mapping[str, Path]) -> dict[str, Path]:
    """By address under /static/. `games` has each game's own folder of them, by the game's name."""
    folders = {"": STATIC} | {f"{name}/": folder for name, folder in games.items()}
    return {
        prefix + path.relative_to(folder).as_posix(): path
        for prefix, folder in folders.items()
        for path in folder.rglob("*")
        if path.suffix in _TYPES
    }


def application(transports: Transports, games: Mapping[str, Path]) -> web.Application:
    files = static_files(games)
    styles = (_STYLE.format(name) for name in games if f"{name}/style.css" in files)
    page = Template((STATIC / "index.html").read_text("utf-8"))
    html = page.substitute(game_styles="\n    ".join(styles))

    async def index(request: web.Request) -> web.StreamResponse:
        return web.Response(text=html, content_type="text/html")

    async def file(request: web.Request) -> web.StreamResponse:
        if not (path := files.get(request.match_info["name"])):
            raise web.HTTPNotFound
        return web.FileResponse(path, headers={"Content-Type": _TYPES[path.suffix]})

    site = web.Application(middlewares=[_guard], client_max_size=limits.BATCH_BYTES)
    site.on_response_prepare.append(_add_headers)
    site.router.add_get("/", index)
    site.router.add_get("/static/{name:.+}", file)
    site.router.add_get("/socket", transports.socket)
    # Both are posts, because only then must a browser say which site is asking.
    site.router.add_post("/relay/out", transports.relay_out)
    site.router.add_post("/relay/in", transports.relay_in)
    return site


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Another site can point its own name at this computer, so only the address itself will do."""
    address, port = request.get_extra_info("sockname", ("", 0))
    names = [address, "localhost"] if address == LOOPBACK else [address]
    host = request.headers.get("Host", "").lower()
    is_usual_port = port == (443 if request.secure else 80)
    if host not in [f"{name}:{port}" for name in names] + (names if is_usual_port else []):
        raise web.HTTPForbidden(text="Open the table by the address that it shows.")
    if request.headers.get("Origin") not in (None, f"{request.scheme}://{host}"):
        raise web.HTTPForbidden(text="Other sites may not use the table.")
    if address != LOOPBACK and not request.secure:
        # Nobody types "https" with a television's remote control.
        raise web.HTTPTemporaryRedirect(f"https://{address}:{port}/")
    return await handler(request)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers["Server"] = "voicecoach"
