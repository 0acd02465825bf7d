import { describe, expect, test } from 'vitest';
import { lint } from '../../../shared';
import { applyEdits } from '../../lint/checks';
import { codesIn } from '../findings';

const KIMI = 'base_url="https://api.moonshot.ai/v1"';
const QWEN = 'model="qwen3.7-plus", base_url="https://dashscope.aliyuncs.com/compatible-mode/v1"';
const OPUS = 'claude-opus-4-8';
const cases = (imports, rows) =>
  test.each(rows)('%s', (text, ...codes) => expect(codesIn('a.py', `${imports}\n${text}`)).toEqual(codes));
const findingsIn = (text, options = {}) => lint(text, { filename: 'a.py', today: '2027-01-04', ...options });
const fixed = (text) => applyEdits(text, findingsIn(text)[0].fixes[0].edits);

describe('LangChain', () => {
  const imports = `from langchain_openai import ChatOpenAI, AzureChatOpenAI
from langchain_anthropic import ChatAnthropic
from langchain_google_genai import ChatGoogleGenerativeAI
from langchain_deepseek import ChatDeepSeek
from langchain.chat_models import init_chat_model`;
  cases(imports, [
    [`ChatOpenAI(model="kimi-k3", ${KIMI}, top_p=0.5)`, 'error refused-sampling'],
    [`ChatOpenAI(model_name="kimi-k3", ${KIMI}, top_p=0.95, max_retries=2, streaming=True)`],
    ['ChatOpenAI(model="kimi-k3", base_url="https://llm.example.com/v1", top_p=0.5)'],
    ['ChatOpenAI(model="kimi-k3", base_url=url, top_p=0.5)', 'warning refused-sampling'],
    [`ChatOpenAI(${QWEN}, temperature="0.2", extra_body={"enable_thinking": False})`],
    [`ChatOpenAI(${QWEN}, enable_thinking=False)`, 'error dropped-option'],
    [`ChatOpenAI(${QWEN}, model_kwargs={"enable_thinking": False})`, 'error dropped-option'],
    [`ChatOpenAI(${QWEN}, model_kwargs={"response_format": {"type": "text"}}, stop_sequences=["."])`],
    ['ChatOpenAI(model="kimi-k3", base_url="https://api.moonshot.ai/v1/chat/completions")', 'error invalid-url'],
    ['ChatOpenAI(model="gpt-5.5", max_tokens=9000)'],
    ['ChatOpenAI(model="gpt-5.5", temperature=0.2)', 'warning refused-sampling'],
    ['ChatOpenAI(model="gpt-5.5", temperature=0.2, reasoning={"effort": "none"})'],
    ['ChatOpenAI(model="gpt-5.5", top_p=0.2, **options)'],
    ['AzureChatOpenAI(model="gpt-5.5", azure_endpoint=url, top_p=0.2)', 'error refused-sampling'],
    [`ChatAnthropic(model="${OPUS}", temperature=0.2)`, 'error refused-sampling'],
    ['ChatAnthropic(model="claude-sonnet-4-6", temperature=0.2)'],
    ['ChatGoogleGenerativeAI(model="gemini-3.8-flash", thinking_budget=0)', 'warning cannot-disable-thinking'],
    ['ChatGoogleGenerativeAI(model="gemini-3.8-flash", thinking_level="low")'],
    ['ChatDeepSeek(model="deepseek-v4-pro", temperature=0.2)', 'warning ignored-sampling'],
    [`init_chat_model("anthropic:${OPUS}", temperature=0.2)`, 'error refused-sampling'],
    [`init_chat_model("${OPUS}", temperature=0.2)`, 'error refused-sampling'],
    [`init_chat_model("kimi-k3", model_provider="openai", ${KIMI}, top_p=0.5)`, 'error refused-sampling'],
    [`init_chat_model("${OPUS}", model_provider=provider, temperature=0.2)`],
  ]);

  test('a class of another package is not read', () => {
    expect(
      codesIn('a.py', `from own import ChatAnthropic # langchain\nChatAnthropic(model="${OPUS}", top_p=0.2)`),
    ).toEqual([]);
  });

  test('a vendor’s field moves into `extra_body`', () => {
    expect(fixed(`${imports}\nChatOpenAI(${QWEN}, model_kwargs={"enable_thinking": False})`)).toBe(
      `${imports}\nChatOpenAI(${QWEN}, extra_body={"enable_thinking": False})`,
    );
  });

  test('another model keeps the provider’s prefix', () => {
    expect(fixed(`${imports}\ninit_chat_model("anthropic:claude-3-5-haiku-20241022", max_tokens=900)`)).toMatch(
      /\("anthropic:claude-haiku-[\w-]+", max_tokens=900\)$/,
    );
  });

  test('a dead id is marked once, where it is written', () => {
    const text = `${imports}\nMODEL = "deepseek-chat"\nChatDeepSeek(model=MODEL, n=1)\nChatDeepSeek(model=MODEL, max_tokens=900)\nChatDeepSeek(model=MODEL)`;
    expect(findingsIn(text).map(({ code, range }) => [code, range.start.line])).toEqual([['retired-model', 5]]);
  });

  test('a finding that rests on a default says so, and is a warning even when strict', () => {
    const text = `${imports}\nChatAnthropic(model=os.getenv("MODEL", "${OPUS}"), temperature=0.2)`;
    expect(findingsIn(text, { strict: true })).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('assumes the default value of `model`') },
    ]);
  });
});

describe('LiteLLM', () => {
  const tools = 'tools=[{"type": "function", "function": {"name": "tides"}}], stop=["."], messages=history';
  cases('import litellm', [
    ['litellm.completion(model="deepseek/deepseek-v4-pro", temperature=0.2)', 'warning ignored-sampling'],
    [`litellm.acompletion("${OPUS}", temperature=0.2)`, 'error refused-sampling'],
    [`litellm.drop_params = True\nlitellm.completion("${OPUS}", temperature=0.2)`, 'warning refused-sampling'],
    [`litellm.completion(model="anthropic/${OPUS}", ${tools})`],
    ['litellm.completion(model="openai/kimi-k3", api_base=url, top_p=0.5)'],
    ['litellm.completion(model="deepseek/deepseek-chat", messages=history)', 'warning retired-model'],
  ]);
});

describe('google-genai', () => {
  const call = (config) => `client.models.generate_content(model="gemini-3.8-flash", contents="Hi", config=${config})`;
  const OFF = 'types.GenerateContentConfig(thinking_config=types.ThinkingConfig(thinking_budget=0))';
  cases('from google import genai\nfrom google.genai import types\nclient = genai.Client()', [
    [call(OFF), 'warning cannot-disable-thinking'],
    [call('{"thinkingConfig": {"thinkingBudget": 0}}'), 'warning cannot-disable-thinking'],
    [call('{"thinking_config": {"thinking_level": "LOW"}}')],
    [call('types.GenerateContentConfig(thinking_config=types.ThinkingConfig(thinking_level=types.ThinkingLevel.LOW))')],
    ['client.aio.chats.create(model="models/gemini-2.0-flash", config={"top_p": 0.5})', 'warning retired-model'],
  ]);
});

describe('Pydantic AI', () => {
  const kimi = `OpenAIChatModel("kimi-k3", provider=OpenAIProvider(${KIMI}))`;
  cases(
    `from pydantic_ai import Agent, ModelSettings
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider`,
    [
      [`Agent("anthropic:${OPUS}", model_settings={"temperature": 0.2})`, 'warning refused-sampling'],
      [`Agent[Deps, str](${kimi}, model_settings=ModelSettings(top_p=0.5))`, 'warning refused-sampling'],
      ['OpenAIChatModel("kimi-k3", provider=own(), settings={"top_p": 0.5})'],
      ['Agent("openai:gpt-5.5", model_settings={"temperature": 0.2, "thinking": False})'],
      [`Agent("gateway/anthropic:${OPUS}", model_settings={"temperature": 0.2})`],
    ],
  );

  test('a model that another file makes is followed, and its id is left to that file', () => {
    const files = {
      'models.py': `from pydantic_ai.models.anthropic import AnthropicModel
def smart(): return AnthropicModel("${OPUS}")
old = AnthropicModel("claude-3-5-haiku-20241022")`,
    };
    const text = `from pydantic_ai import Agent\nfrom models import smart, old
Agent(smart(), model_settings={"top_p": 0.2})
Agent(old, model_settings={"top_p": 0.2})`;
    expect(codesIn('a.py', text, { readFile: (path) => files[path] })).toEqual(['warning refused-sampling']);
  });
});

describe('the Agents SDK', () => {
  const kimi = `OpenAIChatCompletionsModel(model="kimi-k3", openai_client=AsyncOpenAI(${KIMI}))`;
  cases('from agents import Agent, ModelSettings, OpenAIChatCompletionsModel\nfrom openai import AsyncOpenAI', [
    ['Agent(name="a", model="gpt-5.5", model_settings=ModelSettings(temperature=0.2))', 'error refused-sampling'],
    ['Agent(name="a", model="gpt-5.5", model_settings=ModelSettings(top_p=0.2, reasoning=Reasoning(effort="none")))'],
    [`Agent(name="a", model=${kimi}, model_settings=ModelSettings(top_p=0.5))`, 'error refused-sampling'],
    ['set_default_openai_client(own)\nAgent(name="a", model="gpt-5.5", model_settings=ModelSettings(top_p=0.2))'],
  ]);
});

describe('the clouds’ clients', () => {
  const onBedrock = `us.anthropic.${OPUS}`;
  cases('import json\nfrom openai import AzureOpenAI\nfrom anthropic import AnthropicBedrock, AnthropicVertex', [
    ['AzureOpenAI().chat.completions.create(model="gpt-5.5", top_p=0.2)', 'error refused-sampling'],
    ['AzureOpenAI().chat.completions.create(model="my-deployment", top_p=0.2)'],
    ...[
      ['AnthropicBedrock', onBedrock],
      ['AnthropicVertex', OPUS],
    ].map(([client, model]) => [
      `${client}().messages.create(model="${model}", max_tokens=900, extra_body={"top_p": 0.2})`,
      'error refused-sampling',
    ]),
    [`aws.converse(modelId="${onBedrock}", inferenceConfig={"temperature": 0.2})`, 'error refused-sampling'],
    [`aws.converse(modelId="${onBedrock}", messages=history, inferenceConfig={"maxTokens": 900})`],
    [
      `body = json.dumps({"anthropic_version": "bedrock-2023-05-31", "max_tokens": 900, "messages": history, "top_p": 0.2})
aws.invoke_model(modelId="${onBedrock}", body=body)`,
      'error refused-sampling',
    ],
  ]);
});

describe('HTTP clients', () => {
  const url = '"https://api.moonshot.ai/v1/chat/completions"';
  const body = '{"model": "kimi-k3", "messages": history, "top_p": 0.5}';
  const anthropic = (headers) =>
    `requests.post("https://api.anthropic.com/v1/messages", headers=${headers}, json={"model": "${OPUS}", "max_tokens": 900, "messages": history})`;
  cases('import requests, httpx, json', [
    [`requests.post(${url}, json=${body})`, 'error refused-sampling'],
    [`body = ${body}\nhttpx.post(url=${url}, content=json.dumps(body))`, 'error refused-sampling'],
    [`client.stream("POST", ${url}, json=${body})`, 'error refused-sampling'],
    [`requests.post(f"{base}/chat/completions", json=${body})`, 'warning refused-sampling'],
    [`requests.post("https://llm.example.com/v1/chat/completions", json=${body})`],
    [`client.post("/v1/chat/completions", json=${body})`],
    [
      `requests.post("https://api.moonshot.ai/chat/completions", json=${body.replace('0.5', '0.95')})`,
      'error invalid-url',
    ],
    [anthropic('{"x-api-key": key}'), 'error missing-header'],
    [anthropic('{"x-api-key": key, "Anthropic-Version": version}')],
    [anthropic('{**common}')],
  ]);
});
