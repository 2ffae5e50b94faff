"""Makes a function of the walk of each plain rule, so that the hook `rule_moves` can run it for some of its lines.

The generators then call the same function. This runs last, and changes them in place.
"""

from collections.abc import Mapping, Sequence

from varengine.analysis.plain_moves import WalkCode
from varengine.core.code import Code
from varengine.core.tree import Assign, Function, Return, Var, call, descendants

MAX_INLINED_NODES = 250  # a smaller walk is copied into its callers, since a call would be much of its time


def walks_as_functions(hooks: Mapping[str, Function], walks: Sequence[WalkCode]) -> dict[str, Function]:
    functions, code = {}, Code()
    for number, (hook, region, block) in enumerate(walks):
        inputs, name = region.inputs, f"walk_{number}"
        assert isinstance(inputs.top, Var)
        params = tuple(each if isinstance(each, Var) else Var() for each in inputs)
        is_small = sum(1 for _ in descendants(block.body)) <= MAX_INLINED_NODES
        functions[name] = Function(
            params, [*block.body, Return(inputs.top)], inline=is_small, notes_reads=hooks[hook].notes_reads
        )
        block.body[:] = [Assign(inputs.top, call(name, *inputs))]

    def dispatch(rule: Var, *inputs: Var) -> None:
        code.switch(rule, {number: [Return(call(name, *inputs))] for number, name in enumerate(functions)})

    return functions | {"rule_moves": code.function(7, dispatch)}
