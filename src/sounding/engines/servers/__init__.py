"""Language models and embedders behind Ollama, OpenAI-compatible and Anthropic servers."""
