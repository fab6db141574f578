"""What stands between a socket and the Flask app. It imports nothing of the game.

`middleware` and `assets` wrap the app under every server. `server` and `asgi` are our own server,
which `flask run` and gunicorn do without.
"""
