"""What a program can see of each public object, as JSON values. The release's data was recorded with these."""

import varengine
from varengine import pgn


def of_position(board):
    outcome = board.outcome()
    return {
        "fen": board.fen(),
        "turn": board.turn,
        "number": board.fullmove_number,
        "legal": " ".join(sorted(move.uci() for move in board.legal_moves)),
        "check": board.is_check(),
        "result": board.result(),
        "outcome": outcome and of_outcome(outcome),
    }


def of_variant(variant):
    board = variant.board()
    return {
        "name": variant.name,
        "players": list(variant.players),
        "engine": variant.engine,
        "starts": variant.starts,
        "start": of_position(board),
        "perft": board.perft(2),
    }


def of_board(board):
    """It takes every move back on a copy, so the whole stack has to work."""
    earlier, plies = board.copy(), []
    while earlier.move_stack:
        move = earlier.pop()
        plies.insert(0, f"{earlier.fen()} ; {move.uci()} {earlier.san(move)} {earlier.lan(move)}")
    return {"variant": of_variant(board.variant), "plies": plies, "position": of_position(board)}


def of_move(move):
    return {
        "uci": move.uci(),
        "piece": move.piece,
        "origin": move.origin,
        "target": move.target,
        "victims": sorted(move.victims),
        "promotion": move.promotion,
    }


def of_outcome(outcome):
    return {
        "termination": outcome.termination,
        "winner": outcome.winner,
        "winners": list(outcome.winners),
        "result": outcome.result(),
        "text": str(outcome),
    }


def of_choice(choice):
    return {
        "move": choice.move.uci(),
        "line": " ".join(move.uci() for move in choice.line),
        "score": choice.score,
        "ends_in": choice.ends_in,
        "depth": choice.depth,
        "nodes": choice.nodes,
        "method": choice.method,
    }


def of_solutions(found):
    return {
        "solutions": found.solutions,
        "short": found.short,
        "complete": found.complete,
        "text": str(found).splitlines(),
    }


def of_retraction(retraction):
    return {
        "text": str(retraction),
        "move": retraction.move.uci(),
        "lan": retraction.lan(),
        "uncaptured": list(retraction.uncaptured),
        "fen": retraction.board.fen(),
    }


def of_game(game):
    """Each node is a row: its parent's row, its move, its annotations and its position."""
    nodes, rows = [game], []
    for parent, node in enumerate(nodes):
        nodes += node.variations
        for child in node.variations:
            notes = [child.starting_comment, child.comment, sorted(child.nags)]
            rows.append([parent, child.move.uci(), child.san(), *notes, child.board().fen()])
    return {
        "variant": game.variant.name,
        "headers": dict(game.headers),
        "comment": game.comment,
        "nodes": rows,
        "end": of_position(game.end().board()),
    }


def of_node(node):
    return {"san": node.san(), "fen": node.board().fen(), "game": of_game(node.game())}


def of_diagnostic(diagnostic):
    fields = {name: getattr(diagnostic, name) for name in ("level", "code", "message", "hint")}
    return fields | {"text": str(diagnostic), "json": diagnostic.as_json()}


def of_explanation(explanation):
    causes = [[cause.code, cause.text, cause.file, cause.line] for cause in explanation.causes]
    return {"legal": explanation.legal, "causes": causes, "text": str(explanation)}


def of_error(error):
    kinds = [getattr(varengine, name) for name in varengine.__all__]
    seen = {"is": [kind.__name__ for kind in kinds if type(error) is kind], "text": str(error)}
    if isinstance(error, varengine.VariantError):
        seen["diagnostics"] = [of_diagnostic(diagnostic) for diagnostic in error.diagnostics]
    if isinstance(error, varengine.LimitError):
        seen["diagnostic"] = of_diagnostic(error.diagnostic)
    if isinstance(error, varengine.AmbiguousMove):
        seen["candidates"] = list(error.candidates)
    return seen


# For each kind of pickle: its class, if that has a public name, and how to look at it.
KINDS = {
    "variant": (varengine.Variant, of_variant),
    "board": (varengine.Board, of_board),
    "legal_moves": (object, lambda moves: sorted(move.uci() for move in moves)),
    "move": (varengine.Move, of_move),
    "outcome": (varengine.Outcome, of_outcome),
    "choice": (varengine.Choice, of_choice),
    "solutions": (varengine.Solutions, of_solutions),
    "retraction": (varengine.Retraction, of_retraction),
    "game": (pgn.Game, of_game),
    "node": (pgn.ChildNode, of_node),
    "diagnostics": (list, lambda diagnostics: [of_diagnostic(diagnostic) for diagnostic in diagnostics]),
    "explanation": (object, of_explanation),
    "error": (varengine.Error, of_error),
}
