import type { Choice, NormalizedResponse, Part } from '../../shared/ide';

type CitationPart = Extract<Part, { type: 'citation' }>;

/** What the panel shows as one block. */
export type Passage =
  | Exclude<Part, CitationPart>
  | { type: 'citations'; citations: CitationPart[] }
  | { type: 'choice'; index: number; choice: Choice };

export const choicesOf = (response: NormalizedResponse): Choice[] => [response, ...response.further_choices];

/** Providers split an answer at each citation, even in mid-sentence. Here it is whole again, and they follow it. */
function* joinAnswers(parts: Part[]): Generator<Passage> {
  let answer: (Part & { text: string; type: 'text' }) | undefined;
  let citations: CitationPart[] = [];
  function* flush(): Generator<Passage> {
    if (answer) yield answer;
    if (citations.length > 0) yield { type: 'citations', citations };
    answer = undefined;
    citations = [];
  }
  for (const part of parts) {
    if (part.type === 'citation') {
      citations.push(part);
    } else if (part.type === 'text') {
      const range = { start: (answer ?? part).range.start, end: part.range.end };
      answer = { type: 'text', text: (answer?.text ?? '') + part.text, range };
    } else {
      yield* flush();
      yield part;
    }
  }
  yield* flush();
}

/** The parts of all choices in their order, with a heading before each further choice. */
export function passagesOf(response: NormalizedResponse): Passage[] {
  return choicesOf(response).flatMap((choice, index): Passage[] => [
    ...(index > 0 ? [{ type: 'choice', index, choice } as const] : []),
    ...joinAnswers(choice.parts),
  ]);
}
