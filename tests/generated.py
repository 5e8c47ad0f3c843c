"""The files that are made from the code and the data. Run this to write them again."""

import json
from pathlib import Path

from maneuvers import built_in
from maneuvers.present.schemas import SCHEMAS, file_name

ROOT = Path(__file__).parents[1]


def schemas():
    return {
        ROOT / "schemas" / file_name(kind, game): json.dumps(make(game and built_in.game(game)), indent=1) + "\n"
        for kind, make in SCHEMAS.items()
        for game in (None, *built_in.game_ids())
    }


if __name__ == "__main__":
    for path, text in schemas().items():
        path.write_text(text, encoding="utf-8")
