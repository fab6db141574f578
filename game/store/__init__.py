"""Tables, migrations and queries. Knows neither Flask nor HTTP."""
