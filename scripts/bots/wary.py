"""A bot to copy. It captures if it can, and otherwise heads for open space.

    gridsh duel --variant trails --o "cmd:python3 scripts/bots/wary.py"

The program is started once for each game. On each of its turns it reads one
line of JSON, and prints one line that holds a direction. Anything else that it
has to say must go to stderr.
"""

import json
import random
import sys

STEPS = {
    "north": (0, -1), "northeast": (1, -1), "east": (1, 0), "southeast": (1, 1),
    "south": (0, 1), "southwest": (-1, 1), "west": (-1, 0), "northwest": (-1, -1),
}


def exits(turn, cell):
    """Map each direction that is open from a cell to the cell it leads to."""
    options, found = turn["options"], {}
    for direction, (dx, dy) in STEPS.items():
        if dx and dy and options["directions"] == 4:
            continue
        x, y = cell[0] + dx, cell[1] + dy
        if options["wrap"]:
            x, y = x % options["width"], y % options["height"]
        if 0 <= x < options["width"] and 0 <= y < options["height"] and turn["board"][y][x] != "#":
            found[direction] = (x, y)
    return found


def choose(turn):
    cells = {player: (at["x"], at["y"]) for player, at in turn["positions"].items()}
    me = cells.pop(turn["you"])
    (opponent,) = cells.values()
    dice = random.Random(turn["seed"] + turn["played"])  # so that games can be repeated

    def merit(direction):
        target = exits(turn, me)[direction]
        safe = target not in exits(turn, opponent).values()
        return target == opponent, safe, len(exits(turn, target)), dice.random()

    return max(turn["moves"], key=merit)


for line in sys.stdin:
    print(choose(json.loads(line)), flush=True)  # without flush, the answer never arrives
