"""Every tag, field and value that a journal stores. Users' journals must always open.

`tests/data/shapes/GAME.json` only ever grows: `python -m tests.games.test_stored_shapes GAME`.
"""

import json
import sys
from importlib import import_module

import pytest
from msgspec import inspect

from tests.support import DATA
from voicecoach.games import game as any_game

# Each game's set-up, state and events, as `module:name`.
ROOTS = {
    "match": ("setup:Setup", "state:Match", "events:EVENTS"),
    "lasso": ("setup:Setup", "state:State", "events:ALL"),
    "eurologica": ("state:Setup", "state:Season", "events:EVENTS"),
}


def stored_classes(game):
    for root in ROOTS[game]:
        module, name = root.split(":")
        found = getattr(import_module(f"voicecoach.games.{game}.{module}"), name)
        yield from [found] if isinstance(found, type) else found
    for module in (any_game, import_module(f"voicecoach.games.{game}.inputs")):
        classes = (each for each in vars(module).values() if isinstance(each, type))
        yield from (each for each in classes if issubclass(each, any_game.Input))


def shapes(game):
    """By class: its tag and fields, with "?" after those that have a default, or its values."""
    found, seen = {}, set()

    def visit(info):
        if isinstance(info, tuple):
            for each in info:
                visit(each)
        elif not hasattr(info, "cls"):
            for part in ("types", "item_type", "item_types", "key_type", "value_type", "type"):
                if hasattr(info, part):
                    visit(getattr(info, part))
        elif info.cls not in seen:
            seen.add(info.cls)
            if isinstance(info, inspect.EnumType):
                name, parts = f"enum {info.cls.__name__}", [repr(e.value) for e in info.cls]
            else:
                tag = getattr(info, "tag", None)
                name = f"{info.tag_field} {tag}" if tag else info.cls.__name__
                parts = [field.encode_name + "?" * (not field.required) for field in info.fields]
                visit(tuple(field.type for field in info.fields))
            found[name] = sorted({*found.get(name, ()), *parts})

    visit(inspect.multi_type_info(stored_classes(game)))
    return found


@pytest.mark.parametrize("game", ROOTS)
def test_nothing_stored_is_renamed_or_removed_and_new_fields_have_defaults(game):
    now = shapes(game)
    for name, pinned in json.loads((DATA / "shapes" / f"{game}.json").read_text()).items():
        assert name in now
        assert {part.rstrip("?") for part in pinned} <= {part.rstrip("?") for part in now[name]}
        if not name.startswith("enum"):
            assert {part for part in now[name] if not part.endswith("?")} <= set(pinned), name


if __name__ == "__main__":
    rows = (f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in sorted(shapes(sys.argv[1]).items()))
    (DATA / "shapes" / f"{sys.argv[1]}.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")
