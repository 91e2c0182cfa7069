"""The rules, which check a draft and resolve it by the same steps."""
