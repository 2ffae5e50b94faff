"""Works out from a game's lowered code what each rule reads and writes, and from that which shortcuts are sound.

It knows no key of the language, so a new key needs no change here. Whatever it cannot follow counts as unsafe.
`facts.py` makes every decision, and is the place to start reading.
"""
