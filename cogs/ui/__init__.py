"""Embeds, buttons, menus and modals."""
