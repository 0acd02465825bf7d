from sending import send

from agents import Agent, ModelSettings, OpenAIChatCompletionsModel, Runner
from openai import AsyncOpenAI
from openai.types.shared import Reasoning

SAMPLING = dict(temperature=0.2, top_p=0.5, presence_penalty=0.1, frequency_penalty=0.3, max_tokens=5000)
kimi = OpenAIChatCompletionsModel(model="kimi-k3", openai_client=AsyncOpenAI(base_url="http://mock.invalid/kimi/v1"))

send(lambda: Runner.run_sync(Agent(name="a", model="gpt-5.5", model_settings=ModelSettings(reasoning=Reasoning(effort="low"), **SAMPLING)), "Hi"))
send(lambda: Runner.run_sync(Agent(name="a", model="openai/gpt-5.5", model_settings=ModelSettings(temperature=0.2)), "Hi"))
send(lambda: Runner.run_sync(Agent(name="a", model=kimi, model_settings=ModelSettings(reasoning=Reasoning(effort="low"), extra_body={"enable_thinking": False}, **SAMPLING)), "Hi"))
send(lambda: Runner.run_sync(Agent(name="a", model=kimi, model_settings=ModelSettings(extra_args={"enable_thinking": False})), "Hi"))
