"""If-then rules: their conditions, their induction, and their votes."""
