import type { CallSite, NamedValue, RequestHeader } from '../calls/call-site';
import type { Matrix } from '../catalog/matrix';
import type { CodeCall } from '../syntax/code/call';
import type { Vocabulary } from '../syntax/code/program';
import type { ReadFile } from '../syntax/code/project';
import type { Excerpt } from '../syntax/excerpt';
import type { Language } from '../syntax/file-types';
import type { NodePath } from '../syntax/node-path';
import type { Span, SyntaxFault } from '../syntax/tree';

export interface ExtractContext {
  filename: string;
  matrix: Matrix;
  /** Where the requests in this document are sent. */
  url?: NamedValue;
  headers?: readonly RequestHeader[];
  readFile?: ReadFile;
  /** Also finds a framework's or a settings file's call that has no option. Otherwise it is left to the search for ids. */
  findsBareCalls?: boolean;
  /** The cursor is in the file, so a half-written config counts as one. */
  isBeingWritten?: boolean;
}

/** A cheap test that needs no parser. `keywords.ts` makes them. */
export type Keyword = (text: string, context: ExtractContext) => boolean;

/** A request that stands inside other text, such as a curl command. */
export interface EmbeddedRequest {
  body: Excerpt;
  url?: Excerpt;
  headers?: readonly RequestHeader[];
  /** Why it cannot be sent as it is written, and where the whole request stands. Both are offsets in the file. */
  fault?: SyntaxFault & { request: Span };
}

/** Finds one kind of call. It has a method for each kind of input that it reads. */
export interface Extractor {
  id: string;
  languages: readonly Language[];
  /** It runs on a file that has every keyword of one of these groups. They must hold wherever it finds a call. */
  keywords: readonly (readonly Keyword[])[];
  /** The calls that an object describes. Unless it gives `undefined`, the objects inside are not searched. */
  object?(object: NodePath, context: ExtractContext): CallSite[] | undefined;
  /** `object` reads only a part of what it is given, so the rest is still searched for calls and ids. */
  leavesRest?: boolean;
  /** The LLM call that a call in source code makes. */
  call?(call: CodeCall, context: ExtractContext): CallSite | undefined;
  /** What `call` knows of its library's functions. */
  vocabulary?: Partial<Vocabulary>;
  /** The requests in a text that has no syntax tree of its own. */
  text?(text: string): EmbeddedRequest[];
}
