"""The optional language model: its configuration, prompts and client. Nothing that it says is trusted here."""
