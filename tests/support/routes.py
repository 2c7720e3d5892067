"""Shortest routes, found apart from the product's own search."""


def shortest_routes(links, start, goal):
    routes = [[start]]
    while routes and not (done := [route for route in routes if route[-1] == goal]):
        routes = [[*r, to] for r in routes for at, to in links if at == r[-1] and to not in r]
    return done if routes else []
