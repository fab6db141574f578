"""What a player can do, and what each thing stores. Knows neither Flask nor HTTP."""
