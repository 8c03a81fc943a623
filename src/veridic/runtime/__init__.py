"""Models: get, tokenise, batch, run. The only package that knows the inference engine."""

import os

# Both libraries read these when imported, and report usage otherwise.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
