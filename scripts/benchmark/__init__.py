"""What scripts/bench measures, one module a kind of figure. docs/performance.md has the method."""
