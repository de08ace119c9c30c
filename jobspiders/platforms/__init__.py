"""What the platforms' spiders share."""
