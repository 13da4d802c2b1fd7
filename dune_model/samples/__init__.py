"""Small models with published answers, which test the checkers and show the rule language."""
