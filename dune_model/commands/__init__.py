"""The commands of `dune-model` (docs/commands.md)."""
