"""Fits the profiles by which languages are guessed: python3 generate.py DATA_FOLDER

It writes profiles.bin beside itself. The first line of that file names the profiles. Each record
after it has six bytes: a run's hash (little-endian), the number of a profile, and a weight.
src/corpus/guess.rs reads it, and must cut and hash texts as `runs` and `hashed` do here.

Of each language's texts, those at even places are used. The others are left for the tests.
"""

import collections
import gzip
import json
import math
import pathlib
import struct
import sys

KEPT_RUNS = 2200
# A run that a profile lacks is taken to have this share of a text's runs.
FLOOR = 1.5e-5
WEIGHT_STEPS = 16

# These are too like a language that has a lexicon, and their news is better read by that lexicon.
LEFT_OUT = "bos nde ssw mey yue nno prs eng-GB eng-IN eng-US fra-CA por-BR spa-MX".split()
# These publish so much of the world's news that they win where a short text leaves doubt.
COMMON = "eng spa fra deu por ita rus arb zho-CN hin ind tur".split()
HEAD_START = 250
# The general stories lack these languages.
OTHERS = {"lin": ("news/ln.jsonl", None), "run": ("news/rn.jsonl", None), "lug": ("languages/african.jsonl", "lug")}


def is_gap(c):
    return (c < "\xc0" and not (c.isascii() and c.isalpha())) or "\u2000" <= c <= "\u206f" or "\u3000" <= c <= "\u303f"


def runs(text):
    letters = "".join(" " if is_gap(c) else c.lower()[0] for c in text)
    for word in letters.split(" "):
        if word:
            padded = f" {word} "
            yield from word
            for length in (2, 3, 4):
                yield from (padded[at : at + length] for at in range(len(padded) - length + 1))


def hashed(run):
    value = 0x811C9DC5
    for c in reversed(run):
        value = (value ^ ord(c)) * 0x01000193 & 0xFFFFFFFF
    return value


def texts(data):
    by_language = collections.defaultdict(list)
    with gzip.open(data / "general/ntrex.jsonl.gz", "rt", encoding="utf-8") as lines:
        for story in sorted(map(json.loads, lines), key=lambda story: story["id"]):
            by_language[story["language"]].append(story["text"])
    for language, (file, only) in OTHERS.items():
        with open(data / file, encoding="utf-8") as lines:
            by_language[language] = [row["text"] for row in map(json.loads, lines) if row.get("lang") == only]
    return {language: all[::2] for language, all in sorted(by_language.items()) if language not in LEFT_OUT}


def profile(texts):
    counts = collections.Counter(run for text in texts for run in runs(text[:4000]))
    total = sum(counts.values())
    weights = ((run, round(WEIGHT_STEPS * math.log(count / total / FLOOR))) for run, count in counts.most_common(KEPT_RUNS))
    return {hashed(run): weight for run, weight in weights if weight > 0}


if __name__ == "__main__":
    profiles = {language: profile(own) for language, own in texts(pathlib.Path(sys.argv[1])).items()}
    for language in COMMON:
        profiles[language][hashed("")] = HEAD_START
    records = sorted((run, nth, weight) for nth, own in enumerate(profiles.values()) for run, weight in own.items())
    packed = b"".join(struct.pack("<IBB", *record) for record in records)
    pathlib.Path(__file__).with_name("profiles.bin").write_bytes(" ".join(profiles).encode() + b"\n" + packed)
