"""Small encoders on ONNX Runtime."""
