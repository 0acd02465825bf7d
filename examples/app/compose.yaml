services:
  translator:
    image: ferry-translator
    environment:
      - LLM_MODEL=${LLM_MODEL:-gemini-2.0-flash}
