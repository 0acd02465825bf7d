import { useState } from 'preact/hooks';
import type { ResponseFilter, Session } from '../../protocol';
import { vscode } from './host';

/** What the user has chosen in the panel. It outlasts a reload of the window. */
export interface ViewState {
  chosen: number;
  /** The responses that are marked for comparing. */
  marked: number[];
  filter: ResponseFilter;
  tab?: string;
  /** The `replacements` of the log that `chosen` and `marked` count in. */
  replacements: number;
  showsReplacement: boolean;
}

export type ChangeView = (change: Partial<ViewState>) => void;

export const NO_FILTER: ResponseFilter = { text: '' };

function firstViewOf({ sourceId, replacements }: Session): ViewState {
  const saved = vscode.getState() as { session: Session; view: ViewState } | undefined;
  if (saved?.session.sourceId === sourceId) return saved.view;
  return { chosen: 0, marked: [], filter: NO_FILTER, replacements, showsReplacement: false };
}

/** In a log that was replaced, the old numbers mean other responses. The filter and the tab still hold. */
const inLogOf = ({ replacements }: Session, view: ViewState): ViewState =>
  view.replacements === replacements ? view : { ...view, chosen: 0, marked: [], replacements, showsReplacement: true };

export function useViewState(session: Session): [ViewState, ChangeView] {
  const [stored, setStored] = useState(() => firstViewOf(session));
  const view = inLogOf(session, stored);
  vscode.setState({ session, view });
  return [view, (change) => setStored((latest) => ({ ...inLogOf(session, latest), ...change }))];
}
