from sending import send

from langchain.chat_models import init_chat_model
from langchain_openai import AzureChatOpenAI, ChatOpenAI

SAMPLING = dict(temperature=0.2, top_p=0.5, presence_penalty=0.1, frequency_penalty=0.3, max_tokens=5000)

send(lambda: ChatOpenAI(model="gpt-5.5", reasoning_effort="low", **SAMPLING).invoke("Hi"))
send(lambda: ChatOpenAI(model="gpt-5.5", reasoning_effort="none", **SAMPLING).invoke("Hi"))
send(lambda: ChatOpenAI(model="gpt-5.5", reasoning={"effort": "low", "summary": "auto"}, max_tokens=900).invoke("Hi"))
send(lambda: ChatOpenAI(model="gpt-5.5", use_responses_api=True, reasoning_effort="low", top_p=0.5).invoke("Hi"))
send(lambda: ChatOpenAI(model="qwen3.7-plus", base_url="http://mock.invalid/qwen/compatible-mode/v1", extra_body={"enable_thinking": False}, **SAMPLING).invoke("Hi"))
send(lambda: ChatOpenAI(model="qwen3.7-plus", base_url="http://mock.invalid/qwen/compatible-mode/v1", model_kwargs={"user": "a"}).invoke("Hi"))
send(lambda: ChatOpenAI(model="qwen3.7-plus", base_url="http://mock.invalid/qwen/compatible-mode/v1", model_kwargs={"enable_thinking": False}).invoke("Hi"))
send(lambda: ChatOpenAI(model="qwen3.7-plus", base_url="http://mock.invalid/qwen/compatible-mode/v1", enable_thinking=False).invoke("Hi"))
send(lambda: AzureChatOpenAI(model="gpt-5.5", azure_endpoint="http://mock.invalid/azure", api_version="2025-04-01-preview", top_p=0.5).invoke("Hi"))
send(lambda: init_chat_model("openai:kimi-k3", base_url="http://mock.invalid/kimi/v1", **SAMPLING).invoke("Hi"))
