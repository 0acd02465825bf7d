- id: llm-dialect
  name: llm-dialect
  description: Checks LLM provider configs, requests and SDK calls.
  language: node
  entry: llm-dialect lint --no-warn-skipped
  types: [text]
  # One process sees all files, so that --max-warnings counts them together.
  require_serial: true
