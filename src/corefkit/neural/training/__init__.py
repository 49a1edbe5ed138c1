"""Training the transformer resolver with PyTorch, and exporting it to ONNX."""
