import os

CHAT_MODEL = os.getenv("CHAT_MODEL", "gpt-4o-mini")
SUMMARY_MODEL = "claude-3-5-sonnet-20241022"
