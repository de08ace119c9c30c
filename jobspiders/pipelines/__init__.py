"""The stages that turn a `Posting` into a `Job`, one class each; settings.py holds their order."""
