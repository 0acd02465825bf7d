// Written by `npm run catalog`. Correct a fact in the curated entries instead.
// The data is from pi-ai (MIT, Mario Zechner), which draws on models.dev, and genai-prices (MIT, Pydantic Services Inc.).
import type { FloorSource } from '../floor';

export const SOURCES: readonly FloorSource[] = [
{"name":"@earendil-works/pi-ai 1.12.0","date":"2026-12-25","isCurrent":true},
{"name":"@pydantic/genai-prices 0.1.13","date":"2026-10-15","isCurrent":true},
{"name":"@pydantic/genai-prices 0.1.13","date":"2026-10-15"},
{"name":"@earendil-works/pi-ai 1.5.0","date":"2026-11-02"},
{"name":"@earendil-works/pi-ai 0.84.3","date":"2026-08-24"},
{"name":"@earendil-works/pi-ai 0.80.10","date":"2026-07-16"},
{"name":"@earendil-works/pi-ai 0.75.5","date":"2026-05-23"},
{"name":"@mariozechner/pi-ai 0.52.12","date":"2026-02-13"},
{"name":"@mariozechner/pi-ai 0.11.5","date":"2025-12-01"}
];
