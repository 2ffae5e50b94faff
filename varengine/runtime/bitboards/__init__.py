"""The compiled engine's shortcuts for boards of up to 128 cells. `docs/architecture.md` has an overview."""
