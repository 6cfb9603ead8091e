"""What the web server answers: the door, the table, the wall, and a socket for each browser."""

import asyncio
from contextlib import nullcontext
from pathlib import Path
from typing import Final

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from pan_lan.presentation.displays.cards import every_face
from pan_lan.presentation.language import Voice, current_voice
from pan_lan.presentation.report import Report
from pan_lan.presentation.words.browser import labels, welcome
from pan_lan.protocol.text import LONGEST_NAME
from pan_lan.runtime.awake import staying_awake
from pan_lan.session.guest.visit import WALL_NAME
from pan_lan.session.host.page_server import PageSettings
from pan_lan.store.preferences import Preferences
from pan_lan.web.drawing import draw
from pan_lan.web.guests import Guests
from pan_lan.web.host_name import HostName
from pan_lan.web.isolation import isolated_in_html
from pan_lan.web.limits import LARGEST_MESSAGE
from pan_lan.web.look import COOKIE_PREFIX, chosen, language_of
from pan_lan.web.results_page import results_page
from pan_lan.web.ticket import LONGEST_PASSWORD, Ticket, read_ticket

# A phone that is locked or out of range misses a ping, and its socket is closed.
PING_EVERY: Final = 5.0
COOKIE_SECONDS: Final = 24 * 3600

MOST_CALLS: Final = 32

# Older Safaris do not count a page's own socket as 'self'. A deputy may be named at any address,
# long after the page has loaded.
_POLICY = (
    "default-src 'self'; connect-src 'self' ws://{host} http:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class Site:
    def __init__(self, settings: PageSettings, guests: Guests) -> None:
        self._settings = settings
        self._guests = guests
        self._host_name = HostName(settings)
        self._calls = asyncio.Semaphore(MOST_CALLS)

    def application(self) -> web.Application:
        application = web.Application(
            client_max_size=LARGEST_MESSAGE, middlewares=[_in_its_language]
        )
        application.on_response_prepare.append(_add_usual_headers)
        application.add_routes(
            [
                web.get("/", self._table),
                web.post("/", self._sit_down),
                web.get("/door", self._door),
                web.get("/socket", self._socket),
                web.get("/results", self._results),
                web.post("/follow", self._is_hosting),
                web.get("/follow", self._arrive),
                web.post("/wall/follow", self._is_hosting),
                web.get("/wall/follow", self._arrive),
                web.get("/wall", self._wall),
                web.post("/wall", self._sit_down),
                web.get("/wall/door", self._door),
                web.get("/wall/socket", self._socket),
                web.static("/static", Path(__file__).with_name("static")),
            ]
        )
        return application

    async def _table(self, request: web.Request) -> web.Response:
        return _page(request, "table") if self._ticket(request) else await self._door(request)

    async def _wall(self, request: web.Request) -> web.Response:
        ticket = self._ticket(request)
        if self._settings.has_password and not ticket:
            return await self._door(request)
        response = _page(request, "table")
        if not ticket:
            self._hand_out(Ticket(self._settings.address.evening_id, WALL_NAME), request, response)
        return response

    async def _door(self, request: web.Request) -> web.Response:
        is_someone_else = "someone-else" in request.query
        ticket = None if is_someone_else else self._ticket(request)
        return _page(
            request,
            "door",
            is_someone_else=is_someone_else,
            welcome=welcome(await self._host_name.current()),
            cards=every_face(),
            name=ticket.name if ticket else "",
            longest_name=LONGEST_NAME,
            longest_password=LONGEST_PASSWORD if self._settings.has_password else 0,
        )

    async def _sit_down(self, request: web.Request) -> web.Response:
        _refuse_other_sites(request)
        try:
            form = await request.post()
        except (ValueError, LookupError) as why:
            raise web.HTTPBadRequest from why
        name = WALL_NAME if _is_wall(request) else str(form.get("name", ""))
        password = str(form.get("password", ""))[:LONGEST_PASSWORD]
        ticket = Ticket(self._settings.address.evening_id, name, password)
        if (earlier := self._ticket(request)) and "someone_else" not in form:
            ticket.token = earlier.token
        location = request.path if ticket.name else "/door"
        response = web.Response(status=303, headers={"Location": location})
        if ticket.name:
            self._hand_out(ticket, request, response)
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        _refuse_other_sites(request)
        if not (ticket := self._ticket(request)):
            raise web.HTTPForbidden
        # Compression would cost each socket more memory than all else that a browser needs.
        socket = web.WebSocketResponse(
            heartbeat=PING_EVERY, max_msg_size=LARGEST_MESSAGE, compress=False, timeout=1
        )
        await socket.prepare(request)
        usual = {
            "theme": "light" if request.query.get("theme") == "light" else "dark",
            "bell": True,
        }
        wanted = usual | chosen(request.cookies) | {"language": current_voice().language}
        preferences = msgspec.convert(wanted, Preferences)
        peer = request.remote or ""
        # Without HTTPS a page cannot keep a display on, but we can if it is this computer's.
        is_our_wall = _is_wall(request) and _is_from_this_computer(request)
        with staying_awake(with_its_display=True) if is_our_wall else nullcontext():
            await self._guests.attend(socket, ticket, preferences, peer, _is_wall(request))
        return socket

    async def _is_hosting(self, request: web.Request) -> web.Response:
        """Asked by the page of another computer, the host's, once it has lost its own server."""
        ticket = self._checked((await request.read()).decode(errors="replace"))
        status = 403 if ticket is None else 503
        if ticket and not self._calls.locked():
            async with self._calls:
                is_hosting = await self._guests.leads_to_the_host(ticket)
            status = 200 if is_hosting else 202
        return web.Response(status=status, headers={"Access-Control-Allow-Origin": "*"})

    async def _arrive(self, request: web.Request) -> web.Response:
        """Any site can link here, so a browser that has a seat keeps it."""
        response = web.Response(
            status=303, headers={"Location": "/wall" if _is_wall(request) else "/"}
        )
        ticket = self._checked(request.query.get("ticket", ""))
        if ticket and not self._ticket(request):
            self._hand_out(ticket, request, response)
            for name in (COOKIE_PREFIX + name for name in chosen(request.query)):
                response.set_cookie(
                    name, request.query[name], max_age=COOKIE_SECONDS, samesite="Lax"
                )
        return response

    async def _results(self, request: web.Request) -> web.Response:
        ticket = self._ticket(request)
        if not (results := ticket and self._guests.results(ticket)):
            raise web.HTTPNotFound(text=labels()["no_results"])
        page = isolated_in_html(results_page(Report([results])))
        return web.Response(text=page, content_type="text/html")

    def _cookie(self, request: web.Request) -> str:
        """A browser keeps cookies by host, whatever the port, and a host may run several tables."""
        kind = "pan-lan-wall" if _is_wall(request) else "pan-lan"
        return f"{kind}-{self._settings.address.evening_id}"

    def _ticket(self, request: web.Request) -> Ticket | None:
        return self._checked(request.cookies.get(self._cookie(request), ""))

    def _checked(self, cookie: str) -> Ticket | None:
        ticket = read_ticket(cookie)
        is_good = ticket and ticket.name and ticket.table == self._settings.address.evening_id
        return ticket if is_good else None

    def _hand_out(self, ticket: Ticket, request: web.Request, response: web.Response) -> None:
        response.set_cookie(
            self._cookie(request),
            ticket.as_cookie(),
            max_age=COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
        )


@web.middleware
async def _in_its_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    language = chosen(request.cookies).get("language")
    spoken = language_of(str(language or request.headers.get("Accept-Language", "")))
    with Voice(spoken).speaking():
        return await handler(request)


async def _add_usual_headers(request: web.Request, response: web.StreamResponse) -> None:
    is_an_asset = request.path.startswith("/static/")
    response.headers["Cache-Control"] = "no-cache" if is_an_asset else "no-store"
    response.headers["X-Content-Type-Options"] = "nosniff"


def _is_wall(request: web.Request) -> bool:
    return request.path.startswith("/wall")


def _is_from_this_computer(request: web.Request) -> bool:
    own_address, *_ = request.get_extra_info("sockname") or [None]
    return bool(request.remote == own_address)


def _refuse_other_sites(request: web.Request) -> None:
    origin = request.headers.get("Origin")
    if origin is not None and origin.partition("://")[2] != request.host:
        raise web.HTTPForbidden


def _page(request: web.Request, kind: str, **contents: object) -> web.Response:
    """`Pan-Page` tells a page that cannot reconnect whether it has to start again at the door."""
    text = draw(f"{kind}.html", is_wall=_is_wall(request), look=chosen(request.cookies), **contents)
    headers = {"Content-Security-Policy": _POLICY.format(host=request.host), "Pan-Page": kind}
    return web.Response(text=text, content_type="text/html", headers=headers)
