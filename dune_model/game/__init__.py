"""The rules of Dune. Each rule id cited here is explained in docs/rules.md."""
