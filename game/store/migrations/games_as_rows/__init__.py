"""The parts of migration 0009. They use no stored type of the running release, which may change."""
