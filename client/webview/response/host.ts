import { createContext } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import type { HostApi, PanelState, Queries, WebviewApi } from '../../protocol';
import { connect } from '../../rpc';

declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): unknown;
  setState(state: unknown): void;
};

export const vscode = acquireVsCodeApi();
const page: WebviewApi = { show: () => {} };
const host = connect<HostApi>((message) => vscode.postMessage(message), page);

export const Panel = createContext<Pick<PanelState, 'revision' | 'firstLine'>>({ revision: 0, firstLine: 0 });

export function connectToHost(show: WebviewApi['show']): void {
  page.show = show;
  window.addEventListener('message', ({ data }) => host.receive(data));
  void act('ready');
}

/** Has the host do what the user asked for. A failure becomes a notification. */
export async function act<Name extends keyof HostApi>(
  method: Name,
  ...args: Parameters<HostApi[Name]>
): Promise<Awaited<ReturnType<HostApi[Name]>> | undefined> {
  try {
    return await host.call(method, ...args);
  } catch (error) {
    void host.call('showError', (error as Error).message);
  }
}

export function ask<Name extends keyof Queries>(
  name: Name,
  params: Parameters<Queries[Name]>[0],
): Promise<ReturnType<Queries[Name]> | undefined> {
  return act('query', name, params) as never;
}

/**
 * The worker's answer to a query. The old answer stays until the new one is there, so that nothing flickers or
 * scrolls, and questions that were overtaken while the worker was busy are never asked.
 */
export function useQuery<Name extends keyof Queries>(
  name: Name,
  params: Parameters<Queries[Name]>[0],
): ReturnType<Queries[Name]> | undefined {
  const [answer, setAnswer] = useState<ReturnType<Queries[Name]>>();
  const queue = useRef(Promise.resolve());
  const { revision } = useContext(Panel);
  useEffect(() => {
    let isOvertaken = false;
    queue.current = queue.current.then(async () => {
      if (!isOvertaken) setAnswer(await ask(name, params));
    });
    return () => {
      isOvertaken = true;
    };
  }, [name, JSON.stringify(params), revision]);
  return answer;
}
