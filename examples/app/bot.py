from anthropic import Anthropic
from langchain_openai import ChatOpenAI

from settings import CHAT_MODEL, SUMMARY_MODEL

chat = ChatOpenAI(model=CHAT_MODEL)


def summarize(messages):
    return Anthropic().messages.create(
        model=SUMMARY_MODEL,
        max_tokens=1000,
        messages=messages,
    )
