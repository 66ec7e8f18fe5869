"""The benchmark: `python -m tests.benchmarks`. See docs/performance.md."""
