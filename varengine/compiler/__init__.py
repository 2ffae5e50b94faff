"""Links a compiled game with the runtime as WebAssembly, and runs that."""
