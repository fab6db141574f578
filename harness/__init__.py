"""Real servers, a browser and an unreliable network on loopback, for tests and benchmarks."""
