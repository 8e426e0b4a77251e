"""Servers that speak OpenAI's chat protocol: LM Studio, llama.cpp, vLLM and hosted ones."""
