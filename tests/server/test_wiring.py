"""What mypy cannot see of the wiring."""

from collections import Counter
from inspect import getclosurevars

from fastapi.routing import iter_route_contexts

from recite.server.access import Access
from recite.server.api import create_app
from recite.server.shutdown import Shutdown


def kinds_given_to(dependant):
    if dependant.call.__name__ == "look_up":
        yield getclosurevars(dependant.call).nonlocals["kind"]
    for each in dependant.dependencies:
        yield from kinds_given_to(each)


def test_every_type_that_a_route_asks_for_is_that_of_one_part(open_home):
    with open_home() as parts:
        app = create_app(parts.services(), Access(0), Shutdown(stop=lambda: None))
        routes = (each for each in iter_route_contexts(app.routes) if each.methods)
        wanted = {kind for each in routes for kind in kinds_given_to(each.dependant)}
        counts = Counter(type(x) for stage in vars(parts).values() for x in vars(stage).values())
    assert {Access, type(parts.study.quiz)} <= wanted <= app.state.services.keys()
    assert [each for each in wanted if counts[each] > 1] == []
