"""Reading boards that people paste, and files that they upload."""
