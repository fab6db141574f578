"""What a player can do. Knows neither Flask nor HTTP.

Each action takes a Caller, and returns all that its answer needs.
"""
