"""Links the solver into a game: its tables, and the facts that say which shortcuts are sound there."""

from varengine.core.engine import Extension
from varengine.core.program import Program
from varengine.core.tree import Load, descendants, known
from varengine.runtime.goals import TASK_SIZE
from varengine.runtime.hashing import HASH_ARRAYS, hash_tables
from varengine.runtime.solving import MERITS, Solving

MAX_SIGHTED_CELLS = 256
KIND_BITS = 30
BUCKET_BYTES = 16


def solver(program: Program, table_bytes: int, *, pruning: bool) -> Extension:
    world = program.world
    buckets = 1 << (table_bytes // BUCKET_BYTES).bit_length() - 1
    by_other_means = program.constants["hands_capture"] or program.constants["states_check"]
    sighted = pruning and world.grid.count <= MAX_SIGHTED_CELLS and not by_other_means
    bits = [0, *(1 << kind % KIND_BITS for kind in world.kind_numbers)]
    aims, screens, fickle = _sight(program, bits) if sighted else ([0], [0], 0)
    return Extension(
        Solving,
        ("next_good",),
        HASH_ARRAYS | {"task": TASK_SIZE, "merit": MERITS, "known": 4 * buckets},
        hash_tables(len(world.blank), _ignored(program)) | {"kind_bit": bits, "aims": aims, "screens": screens},
        {
            "clock": world.clock,
            "pruning": pruning,
            "most_buckets": buckets,
            "sighted": sighted,
            "fickle": fickle,
            "mate_needs_check": world.has_check and program.functions["stopped"].constant == 0,
        },
    )


def _ignored(program: Program) -> list[int]:
    """The counters that no rule reads. Ending a turn reads the clock once, to advance it."""
    world = program.world
    reads = [
        known(node.index)
        for name, function in program.functions.items()
        if name != "ending"
        for node in descendants(function.body)
        if isinstance(node, Load) and node.array == "pos"
    ]
    return [slot for slot, usual in ((world.clock, 1), (world.move_number, 0)) if reads.count(slot) <= usual]


def _sight(program: Program, bits: list[int]) -> tuple[list[int], list[int], int]:
    """The tables `aims` and `screens`, and the constant `fickle`, of `Goals`."""
    world, count = program.world, program.world.grid.count + 1
    fickle = far = sum({bits[kind] for kind, prey in program.far_reaching.items() if prey & world.royal_kinds})
    aims, screens = [far] * count**2, [0] * count**2
    for attack in (attack for attack in program.attacks if attack.prey & world.royal_kinds):
        bit = bits[attack.kind]
        fickle |= 0 if attack.exact else bit
        for frame in attack.route.lines:
            for origin, lines in enumerate(frame):
                for line in lines:
                    cells = [step.cell for step in line.steps]
                    for target in set(attack.spots(line)):
                        aims[target * count + origin] |= bit
                        before = len(cells) - 1 - cells[::-1].index(target) if target in cells else len(cells)
                        for cell in cells[:before] if attack.exact else ():
                            screens[target * count + cell] |= bit
    return aims, screens, fickle
