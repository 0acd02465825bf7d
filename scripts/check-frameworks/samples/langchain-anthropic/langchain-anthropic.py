from sending import send

from langchain_anthropic import ChatAnthropic

send(lambda: ChatAnthropic(model="claude-sonnet-4-6", base_url="http://mock.invalid/anthropic", temperature=0.2, top_p=0.5, top_k=3, max_tokens=900).invoke("Hi"))
