#!/usr/bin/env python3
"""Writes months.tsv from the Unicode CLDR, whose licence is in ../places/LICENSE.

    npm install cldr-dates-full@48
    python3 generate.py node_modules

A row holds a language and then its twelve months. Each month lists its whole and shortened names in
every variant of the language, parted by |.
"""
import json
import sys
from collections import defaultdict
from pathlib import Path

months = defaultdict(lambda: [set() for _ in range(12)])
for folder in sorted(Path(sys.argv[1], "cldr-dates-full/main").iterdir()):
    calendar = json.loads((folder / "ca-gregorian.json").read_text())["main"][folder.name]["dates"]["calendars"]["gregorian"]
    for context in calendar["months"].values():
        for width in ("wide", "abbreviated"):
            for number, name in context[width].items():
                # Catalan's "de gener" brings its preposition along.
                name = name.lower().removeprefix("de ").removeprefix("d’").strip(".")
                if number.isdigit() and len(name) > 2 and not any(c.isdigit() for c in name):
                    months[folder.name.split("-")[0]][int(number) - 1].add(name)

rows = (language + "\t" + "\t".join("|".join(sorted(names)) for names in all) + "\n" for language, all in sorted(months.items()) if all[0])
Path(__file__).with_name("months.tsv").write_text("".join(rows))
