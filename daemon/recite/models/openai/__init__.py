"""Servers that speak OpenAI's chat protocol: LM Studio, llama.cpp, vLLM and hosted ones.

The `openai` package would replace only the reading of events. Its retries cannot be interrupted,
it sends OPENAI_ORG_ID to any server, and importing it takes 34 MB.
"""
