"""All that needs the `train` extra. Nothing else imports this package at start-up."""
