import { type ClientCapabilities, type MarkupContent, MarkupKind } from './library';

/** The parts of LSP that a server may use only if the client has announced them. */
export interface ClientSupport {
  actionLiterals: boolean;
  preferredActions: boolean;
  createFile: boolean;
  snippets: boolean;
  labelDetails: boolean;
  lateDocumentation: boolean;
  markdownInCompletion: boolean;
  markdownInHover: boolean;
  watchedFiles: boolean;
}

export function supportOf({ textDocument, workspace }: ClientCapabilities): ClientSupport {
  const { codeAction, completion, hover } = textDocument ?? {};
  const item = completion?.completionItem;
  const edit = workspace?.workspaceEdit;
  return {
    actionLiterals: codeAction?.codeActionLiteralSupport !== undefined,
    preferredActions: codeAction?.isPreferredSupport === true,
    createFile: edit?.documentChanges === true && edit.resourceOperations?.includes('create') === true,
    snippets: item?.snippetSupport === true,
    labelDetails: item?.labelDetailsSupport === true,
    lateDocumentation: item?.resolveSupport?.properties.includes('documentation') === true,
    markdownInCompletion: item?.documentationFormat?.includes(MarkupKind.Markdown) === true,
    markdownInHover: hover?.contentFormat?.includes(MarkupKind.Markdown) === true,
    watchedFiles: workspace?.didChangeWatchedFiles?.dynamicRegistration === true,
  };
}

/** Our Markdown has only bold text, code, lists and escapes, so it reads well without the stars and backslashes. */
export const markup = (markdown: string, isRendered: boolean): MarkupContent =>
  isRendered
    ? { kind: MarkupKind.Markdown, value: markdown }
    : { kind: MarkupKind.PlainText, value: markdown.replace(/\\([^\w\s]|_)|\*\*/g, '$1') };
