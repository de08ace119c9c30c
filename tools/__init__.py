"""Development tools: the stand-in web, the demo, the benchmark and the live check. Not installed."""
