"""The integer language that every rule lowers to, and the compiled game that holds the result."""
