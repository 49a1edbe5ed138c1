"""The transformer resolver. Only `training` needs PyTorch."""
