from sending import send

import boto3
import httpx
import requests
from anthropic import AnthropicVertex
from openai import AzureOpenAI

HELLO = [{"role": "user", "content": "Hi"}]
azure = AzureOpenAI(azure_endpoint="http://mock.invalid/azure", api_version="2025-04-01-preview")
vertex = AnthropicVertex(base_url="http://mock.invalid/vertex/v1", region="global", project_id="a", access_token="none")
aws = boto3.client("bedrock-runtime", "us-east-1", endpoint_url="http://mock.invalid/bedrock", aws_access_key_id="a", aws_secret_access_key="a")

send(lambda: azure.chat.completions.create(model="gpt-5.5", messages=HELLO, top_p=0.5))
send(lambda: vertex.messages.create(model="claude-opus-4-8", messages=HELLO, max_tokens=900, thinking={"type": "adaptive"}))
send(lambda: aws.converse(modelId="us.anthropic.claude-opus-4-8", messages=[], inferenceConfig={"temperature": 0.2}))
send(lambda: requests.post("http://mock.invalid/kimi/v1/chat/completions", json={"model": "kimi-k3", "messages": HELLO, "top_p": 0.5}))
send(lambda: httpx.post("http://mock.invalid/kimi/v1/chat/completions", json={"model": "kimi-k3", "messages": HELLO, "n": 2}))
