#!/usr/bin/env python3
"""Writes calendars.tsv from the Unicode CLDR, whose licence is in ../places/LICENSE.

    npm install cldr-cal-{persian,ethiopic}-full@46.1 cldr-cal-islamic-full@48.2
    python3 calendars.py node_modules

A row holds a calendar, a language whose press uses it, and the whole names of its months as in months.tsv.
"""
import json
import sys
from pathlib import Path

LANGUAGES = {"persian": "ckb en fa ps", "islamic": "ar en fa id ms tr ur", "ethiopic": "am en"}

rows = []
for calendar, languages in LANGUAGES.items():
    for language in languages.split():
        months = {}
        for file in Path(sys.argv[1], f"cldr-cal-{calendar}-full/main").glob(f"*/ca-{calendar}.json"):
            if file.parent.name.split("-")[0] == language:
                dates = json.loads(file.read_text())["main"][file.parent.name]["dates"]
                for context in dates["calendars"][calendar]["months"].values():
                    for number, name in context["wide"].items():
                        months.setdefault(int(number), set()).add(name.lower())
        if months:
            rows.append("\t".join([calendar, language, *("|".join(sorted(months[n])) for n in sorted(months))]) + "\n")
Path(__file__).with_name("calendars.tsv").write_text("".join(rows))
