"""Finds a model in a folder or, by name, on huggingface.co. The network is used only if no copy is here yet."""

from pathlib import Path

from veridic.errors import ModelError
from veridic.runtime.checkpoint import FILES, Checkpoint


def locate(model: str | Path) -> Checkpoint:
    if isinstance(model, Path) or Path(model).is_dir():
        return Checkpoint(Path(model))
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        paths = [try_to_load_from_cache(model, name) for name in FILES]
        if not all(isinstance(path, str) for path in paths):
            paths = [hf_hub_download(model, name) for name in FILES]
    except Exception as error:  # the hub's client passes on whatever its transport raises
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise ModelError(
            f"Cannot download the model {model} from huggingface.co ({cause}). Check the name and the connection, "
            "or name a folder that holds a copy. Checking with --effort fast needs no download."
        ) from error
    return Checkpoint(Path(str(paths[0])).parent)
