"""Writes outlines.txt from countries-110m.json of the npm package world-atlas 2.0.2.

    python3 generate.py countries-110m.json > outlines.txt

Each line is one country's ring, as longitudes and latitudes in tenths of a degree. The first pair is a
position, and each later pair is a step from the one before.
"""

import itertools
import json
import sys

topology = json.load(open(sys.argv[1]))
scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]


def arc(index):
    steps = topology["arcs"][index if index >= 0 else ~index]
    places = itertools.accumulate(steps, lambda a, b: (a[0] + b[0], a[1] + b[1]))
    points = [tuple(round(10 * (at[n] * scale[n] + shift[n])) for n in (0, 1)) for at in places]
    return points if index >= 0 else points[::-1]


for country in topology["objects"]["countries"]["geometries"]:
    if country["properties"]["name"] == "Antarctica":
        continue
    for polygon in [country["arcs"]] if country["type"] == "Polygon" else country["arcs"]:
        ring = [point for point, _ in itertools.groupby(p for index in polygon[0] for p in arc(index))]
        # A ring that crosses the date line is kept in one piece, east of it.
        if max(x for x, _ in ring) - min(x for x, _ in ring) > 3000:
            ring = [(x % 3600, y) for x, y in ring]
        steps = [ring[0]] + [(b[0] - a[0], b[1] - a[1]) for a, b in zip(ring, ring[1:])]
        print(*itertools.chain(*steps))
