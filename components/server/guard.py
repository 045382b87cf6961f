"""Checks on every request: none may come from another site, and the page may call no other host."""

from collections.abc import Callable
from urllib.parse import urlsplit

from dash import Dash
from flask import Response, request
from werkzeug.wrappers import Request
from werkzeug.wrappers import Response as AnyResponse

from components.server.access import Access

PROGRAM_FILES = ("/assets/", "/_dash-component-suites/", "/plotly-", "/schema.js", "/starting")
"""Scripts and styles, which hold nothing of anyone's work. A browser loads them before it can show a pass."""


def refusal(words: str, status: int) -> Response:
    return Response(words, status, mimetype="text/plain")


def is_public(asked: Request) -> bool:
    """Whether the request needs no pass: it is for a script or style, or is a browser opening the page."""
    navigates = asked.headers.get("Sec-Fetch-Mode") == "navigate" or "Upgrade-Insecure-Requests" in asked.headers
    return asked.method == "GET" and ((asked.path == "/" and navigates) or asked.path.startswith(PROGRAM_FILES))


def _is_foreign(access: Access) -> bool:
    """Whether another site's page sent this request, by its own name (DNS rebinding) or from its own origin."""
    host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
    try:
        named = urlsplit(f"//{host}").hostname
    except ValueError:
        return True
    # A link in a chat or an e-mail may lead to the page. Nothing else may come from another site.
    elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and request.path != "/"
    return named not in access.hosts or "@" in host or elsewhere or origin not in (None, f"http://{host}")


def guard(app: Dash, access: Access, check: Callable[[], AnyResponse | None]) -> None:
    """Guard every request. One that is not public is also put to `check`, which lets it through or answers it."""

    def check_first() -> AnyResponse | None:
        if _is_foreign(access):
            return refusal("FaciesLab answers only at the address that it printed when it started.", 403)
        return None if is_public(request) else check()

    scripts = " ".join(app.csp_hashes())
    policy = (
        f"default-src 'self'; script-src 'self' {scripts}; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data: blob:; form-action 'self'; base-uri 'self'; frame-ancestors 'none'"
    )
    app.server.before_request_funcs.setdefault(None, []).insert(0, check_first)

    @app.server.after_request
    def confine(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = policy
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        if request.path.startswith("/api/"):
            response.headers["Cache-Control"] = "no-store"
        return response
