"""The application's table of routes, so that a test of every route covers the new ones too."""

import re
from inspect import signature
from typing import get_type_hints

from fastapi.routing import iter_route_contexts

from recite.server.access import Access
from recite.server.api import create_app
from recite.server.routes import TOKEN_ONLY

_APP = create_app(services={}, access=Access(0), shutdown=None)


def every_route():
    """Each method and path, with the blanks filled in. A mounted folder gives one of its files."""
    return [
        (method, re.sub(r"{.*?}", "1", route.path) if route.methods else f"{route.path}/page.js")
        for route in iter_route_contexts(_APP.routes)
        for method in route.methods or ["GET"]
    ]


def called(route, parts, *args, **named):
    """Call a route's function without HTTP, with the parts and the dependencies that it names."""
    services = parts.services()

    def given_to(function):
        kinds = get_type_hints(function).items()
        return {
            name: services[kind] for name, kind in kinds if name != "return" and kind in services
        }

    (context,) = (each for each in iter_route_contexts(_APP.routes) if each.endpoint is route)
    for each in context.dependencies:
        if each is not TOKEN_ONLY:
            each.dependency(**given_to(each.dependency))
    given = given_to(route)
    own = (name for name in signature(route).parameters if name not in given)
    return route(**dict(zip(own, args, strict=False)), **named, **given)


def routes_taking(*fields):
    """Those with any of these in their query or their body, however deep."""
    described = _APP.openapi()

    def names(node):
        match node:
            case {"$ref": str(reference)}:
                return names(described["components"]["schemas"][reference.rpartition("/")[2]])
            case {"in": _, "name": str(name)}:
                return {name}
            case dict():
                return {*node.get("properties", ()), *names([*node.values()])}
            case list():
                return {name for each in node for name in names(each)}
        return set()

    return {
        (method.upper(), path)
        for path, methods in described["paths"].items()
        for method, route in methods.items()
        if names([route.get("parameters"), route.get("requestBody")]) & {*fields}
    }
