"""Talking to language models: the providers, what they cost, and reading their replies. The SDKs load on first use."""

from pytest_code2lean.llm.client import Client, Limits
from pytest_code2lean.llm.endpoint import Endpoint, read_endpoint
from pytest_code2lean.llm.messages import Answer, Message, ModelFailure
from pytest_code2lean.llm.meter import Spending

__all__ = ["Answer", "Client", "Endpoint", "Limits", "Message", "ModelFailure", "Spending", "read_endpoint"]
