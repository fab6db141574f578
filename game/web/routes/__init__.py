"""The routes. A view reads the request, calls one thing and shapes the answer."""
