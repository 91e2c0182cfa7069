"""The pictures. Only `focus` can be imported without Pillow."""
