"""The picture of a duel. Only `scene` loads without Pillow."""
