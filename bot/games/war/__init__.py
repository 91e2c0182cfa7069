"""Strategic Rules of War, by the Republic of Anatea."""
