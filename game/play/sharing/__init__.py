"""Links to endings, and the challenges that friends take up from them."""
