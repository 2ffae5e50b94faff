"""Where things are: the bits of a piece, the fields of a move record, and the runtime's registers."""

from typing import Final

# A cell holds 0, WALL or a piece. Cell 0 stands for "nowhere", and always holds WALL.
# A piece is its kind, ROYAL if the kind is, one bit for its owner, and above those its attributes.
KIND: Final = 255
ROYAL: Final = 256
WALL: Final = 512
OWNER_SHIFT: Final = 10
LAST_PIECE_BIT: Final = 30

# A set of cells or kinds in a position takes one slot for so many members.
SET_BITS: Final = 30

# The fields of a move record. Victims are pairs of cell and piece, sorted by cell. A chain's stops follow them.
MOVE_TYPE: Final = 0
FLAGS: Final = 1
FROM: Final = 2
TO: Final = 3
MOVER: Final = 4
STEP: Final = 5
PARTNER: Final = 6
PARTNER_TO: Final = 7
STOP_COUNT: Final = 8
CHOICES: Final = 9
MAX_CHOICES: Final = 4
VICTIMS: Final = CHOICES + MAX_CHOICES

# A choice is `value << SITE_BITS | site`. Site 0 means that an optional choice was declined.
SITE_BITS: Final = 8

# The bits of FLAGS. Fields that the flags do not announce hold leftovers.
VICTIM_COUNT: Final = 255
CHOICE_SHIFT: Final = 8
CHOICE_COUNT: Final = 7 << CHOICE_SHIFT
PAIRED: Final = 1 << 11
CHAINED: Final = 1 << 12
MAY_SPLIT: Final = 1 << 13
DISCARDED: Final = 1 << 14
FIRST_MARK: Final = 1 << 15

# What the runtime must know of an action.
CHANGES_MORE: Final = 1  # its effects may change cells beyond the move's own
HAS_ALLOW: Final = 2
MAY_REPEAT: Final = 4  # another move may have the same outcome
DISTINCT_PATH: Final = 8

# The passes that a kind's moves need after they are generated.
SCREEN: Final = 1
SPLIT: Final = 2
VERIFY: Final = 4

# Registers.
TOP: Final = 0  # the end of the move records in use
JOURNAL: Final = 1
STACK: Final = 2
FAULT: Final = 3
CULPRIT: Final = 4
STOP: Final = 5
ASKING: Final = 6
ROYALS: Final = 7
STUCK: Final = 8
REPETITIONS: Final = 9
CHECKING: Final = 10
WINNERS: Final = 11
IN_CHECK: Final = 12
DEPTH: Final = 13
LEAVES: Final = 14
BILLIONS: Final = 15
STAMP: Final = 16
MERGING: Final = 17
DOUBT: Final = 18
PENDING: Final = 19  # the passes that the moves just generated turn out to need
ROUNDS: Final = 20
CHILL: Final = 21
QUESTIONS: Final = 22
QUEUE: Final = 23
REGISTERS: Final = 32

# Limits of play, and the faults that report them.
MAX_MOVES: Final = 50_000
MAX_LEGS: Final = 64
MAX_LOOKAHEAD_DEPTH: Final = 24
MAX_LOOKAHEADS: Final = 20_000
MAX_SETTLE_ROUNDS: Final = 1000
MAX_DEPTH: Final = 64
MAX_ROUNDS: Final = 50_000_000
MAX_IN_HAND: Final = 999
MAX_INTERVAL: Final = 1024
JOURNAL_SIZE: Final = 1 << 20
STACK_SIZE: Final = 1 << 16
TOO_MANY_MOVES: Final = 1
TOO_MANY_LEGS: Final = 2
TOO_MANY_CHOICES: Final = 3
TOO_MANY_CHANGES: Final = 4
TOO_MANY_VICTIMS: Final = 5
ASKED_TOO_DEEP: Final = 6
NEVER_SETTLES: Final = 7
TOO_MANY_NUMBERS: Final = 8
TOO_MANY_ROUNDS: Final = 9
ASKED_TOO_OFTEN: Final = 10
FAULTS: Final = {
    TOO_MANY_MOVES: f"a position has more moves than fit (the limit is {MAX_MOVES:,})",
    TOO_MANY_LEGS: f"a move has more than {MAX_LEGS} legs",
    TOO_MANY_CHOICES: f"a move needs more than {MAX_CHOICES} choices",
    TOO_MANY_CHANGES: "the effects of a move change too much",
    TOO_MANY_VICTIMS: f"a move has more than {VICTIM_COUNT} victims",
    ASKED_TOO_DEEP: f"a question about replies goes more than {MAX_LOOKAHEAD_DEPTH} moves deep",
    ASKED_TOO_OFTEN: f"questions about replies lead to more than {MAX_LOOKAHEADS:,} others in one position",
    NEVER_SETTLES: f"the position has not settled after {MAX_SETTLE_ROUNDS} rounds",
    TOO_MANY_NUMBERS: f"a loop runs over more than {MAX_INTERVAL:,} numbers",
    TOO_MANY_ROUNDS: f"nested loops take more than {MAX_ROUNDS:,} rounds in one position",
}
