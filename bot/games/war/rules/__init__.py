"""The rules: how a war begins, what each phase brings, and how it ends."""
