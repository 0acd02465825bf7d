import type { CallSite, NamedValue } from '../calls/call-site';
import type { Matrix } from '../catalog/matrix';
import type { NodePath } from '../syntax/node-path';

export interface ExtractContext {
  filename: string;
  matrix: Matrix;
  /** Where the requests in this document are sent. */
  url?: NamedValue;
  /** The cursor is in the file, so an object that is on its way to being a config counts as one. */
  isBeingWritten?: boolean;
}

/** Gives the calls that an object describes, or nothing if it is not of this source's kind. Its inside is then not searched. */
export type Extractor = (object: NodePath, context: ExtractContext) => CallSite[] | undefined;
