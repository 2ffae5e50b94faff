"""Describes the public names, commands and UCI options as JSON values."""

import inspect
import re
from pathlib import Path

import click
from click.testing import CliRunner

import varengine
from varengine import pgn
from varengine.cli import main

# Programs get these from functions and methods. Their constructors take private objects.
NOT_CONSTRUCTED = {"Board", "ChildNode", "GameNode", "LimitError", "Move", "Variant", "VariantError"}
PROTOCOLS = ("__contains__", "__copy__", "__deepcopy__", "__eq__", "__getitem__", "__hash__", "__iter__", "__len__")
RESTLESS = "{extends: chess, state: {flip: flag}, rules: {restless: {settle: {set: {flip: not flip}}}}}"
FAULTY = Path(__file__).parent / "format1" / "files" / "own" / "faulty.yaml"


def raised(function, *arguments, **options):
    try:
        function(*arguments, **options)
    except varengine.Error as error:
        return error
    raise AssertionError(f"{function.__name__} raised nothing")


def instances():
    """An object of each public class, and of each class that is known only as part of an answer."""
    chess = varengine.load("chess")
    board, mated = chess.board(), chess.board("R6k/8/7K/8/8/8/8/8 b")
    game, explanation = pgn.read_game("1. e4 *"), varengine.why(board, "e2e5")
    return {
        "Variant": chess,
        "Board": board,
        "Move": board.parse_move("e4"),
        "Outcome": mated.outcome(),
        "Choice": varengine.best(board, depth=1),
        "Solutions": varengine.solve(chess.board("7k/8/7K/8/8/8/8/R7 w"), "#1"),
        "Retraction": varengine.retract(mated)[0],
        "Game": game,
        "ChildNode": game.next(),
        "AmbiguousMove": raised(chess.board("4k3/8/8/8/8/8/8/1N2KN2").push, "Nd2"),
        "EngineError": raised(varengine.load, "chess", engine="steam"),
        "FenError": raised(chess.board, "8/8/x"),
        "IllegalMove": raised(board.push, "e5"),
        "LimitError": raised(lambda: varengine.loads(RESTLESS, engine="interpreter").board()),
        "NotationError": raised(board.push, "what"),
        "PgnError": raised(pgn.read_game, "1. e5 *"),
        "VariantError": raised(varengine.loads, "{extends: chess, peices: {}}"),
        "Board.legal_moves": board.legal_moves,
        "Board.pop() at the start": raised(board.pop),
        "validate()[0]": varengine.validate(FAULTY)[0],
        "why()": explanation,
        "why().causes[0]": explanation.causes[0],
    }


def parameters(function):
    return [
        {
            "name": each.name,
            "kind": each.kind.name,
            "default": None if each.default is each.empty else repr(each.default),
        }
        for each in inspect.signature(function).parameters.values()
        if each.name != "self" and not each.name.startswith("_")
    ]


def of_class(kind, instance, constructed):
    public = [getattr(module, name) for module in (varengine, pgn) for name in module.__all__]
    names = {name for name in [*dir(kind), *dir(instance)] if not name.startswith("_")} - set(dir(Exception))
    methods = {name: getattr(kind, name, None) for name in sorted(names)} | {"__init__": constructed and kind.__init__}
    return {
        "bases": [base.__name__ for base in kind.__mro__[:-1] if base in public or base.__module__ == "builtins"],
        "attributes": sorted(names),
        "protocols": [
            name for name in PROTOCOLS if getattr(kind, name, None) not in (None, getattr(object, name, None))
        ],
        "methods": {
            name: parameters(method)
            for name, method in methods.items()
            if inspect.isfunction(method) or inspect.ismethod(method)
        },
    }


def python_surface():
    objects, names, functions, classes = instances(), {}, {}, {}
    for module in (varengine, pgn):
        names[module.__name__] = sorted(module.__all__)
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isclass(value):
                classes[name] = of_class(value, objects.pop(name, None), name not in NOT_CONSTRUCTED)
            elif callable(value):
                functions[name] = parameters(value)
    classes |= {name: of_class(type(instance), instance, False) for name, instance in objects.items()}
    return {"names": names, "functions": functions, "classes": classes}


def of_parameter(parameter):
    info = parameter.to_info_dict()
    flag, default = info.get("is_flag", False), info["default"]
    default = default if isinstance(default, str | int | float) else None  # click has several ways to say "none"
    return {
        "type": info["type"]["name"].removesuffix(" range"),
        "required": info["required"],
        "nargs": info["nargs"],
        "multiple": info["multiple"],
        "flag": flag,
        "value_optional": isinstance(parameter, click.Option) and not flag and isinstance(info["flag_value"], str),
        "default": bool(default) if flag else default,
        "choices": list(info["type"].get("choices", [])),
        "min": info["type"].get("min"),
        "max": info["type"].get("max"),
    }


def of_command(command, context):
    arguments, options = [], {}
    for parameter in command.get_params(context):
        if isinstance(parameter, click.Argument):
            arguments.append(of_parameter(parameter))
        else:
            options |= dict.fromkeys([*parameter.opts, *parameter.secondary_opts], of_parameter(parameter))
    return {"arguments": arguments, "options": dict(sorted(options.items()))}


def command_surface():
    context = click.Context(main, **main.context_settings)
    commands = {"varengine": of_command(main, context)}
    for name in main.list_commands(context):
        command = main.get_command(context, name)
        commands[name] = of_command(command, click.Context(command, context))
    return commands


def uci_surface():
    options = {}
    output = CliRunner().invoke(main, ["uci"], input="uci\n", catch_exceptions=False).stdout
    for name, rest in re.findall(r"^option name (.+?) (type .*)$", output, re.MULTILINE):
        pairs = re.findall(r"(\S+) (\S+)", rest)
        fields = dict(pairs)
        options[name] = {
            "type": fields["type"],
            "default": fields.get("default"),
            "choices": [value for key, value in pairs if key == "var"],
            **{limit: int(fields[limit]) if limit in fields else None for limit in ("min", "max")},
        }
    return options
