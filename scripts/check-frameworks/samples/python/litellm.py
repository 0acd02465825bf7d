from sending import send

from litellm import completion

HELLO = [{"role": "user", "content": "Hi"}]
SAMPLING = dict(temperature=0.2, top_p=0.5, presence_penalty=0.1, frequency_penalty=0.3, max_tokens=5000)

send(lambda: completion("deepseek/deepseek-v4-pro", api_base="http://mock.invalid/deepseek", **SAMPLING, messages=HELLO))
send(lambda: completion("openai/qwen3.7-plus", api_base="http://mock.invalid/qwen/compatible-mode/v1", extra_body={"enable_thinking": False}, messages=HELLO))
send(lambda: completion("openai/gpt-5", reasoning_effort="low", max_tokens=900, messages=HELLO))
send(lambda: completion("anthropic/claude-haiku-4-5", api_base="http://mock.invalid/anthropic", reasoning_effort="low", messages=HELLO))
send(lambda: completion("claude-sonnet-4-6", api_base="http://mock.invalid/anthropic", temperature=0.2, max_tokens=900, messages=HELLO))
