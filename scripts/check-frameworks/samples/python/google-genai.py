from sending import send

from google import genai
from google.genai import types

client = genai.Client(http_options=types.HttpOptions(base_url="http://mock.invalid/google"))

send(lambda: client.models.generate_content(model="gemini-3.8-flash", contents="Hi", config=types.GenerateContentConfig(
    temperature=0.2, top_p=0.5, presence_penalty=0.1, frequency_penalty=0.3, max_output_tokens=900,
    thinking_config=types.ThinkingConfig(thinking_budget=0, include_thoughts=True),
)))
send(lambda: client.chats.create(model="gemini-3.8-flash", config={"thinkingConfig": {"thinking_level": "low"}}).send_message("Hi"))
