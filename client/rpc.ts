// Typed calls over any message port: between the extension host and a webview, or the host and the worker.

type Methods<Api> = Record<keyof Api, (...args: never[]) => unknown>;

export type Call<Api extends Methods<Api>> = <Name extends keyof Api>(
  method: Name,
  ...args: Parameters<Api[Name]>
) => Promise<Awaited<ReturnType<Api[Name]>>>;

export type RpcMessage = { id: number } & ({ method: string; args: unknown[] } | { result?: unknown; error?: string });

export interface Connection<Remote extends Methods<Remote>> {
  call: Call<Remote>;
  /** Takes each message that arrives from the other side. */
  receive(message: RpcMessage): void;
  /** Fails the calls that are waiting, and all later ones. */
  close(reason: Error): void;
}

/** `post` sends a message to the other side, which may call the methods of `local`. */
export function connect<Remote extends Methods<Remote>>(
  post: (message: RpcMessage) => unknown,
  local: object = {},
): Connection<Remote> {
  const waiting = new Map<number, { resolve(result: never): void; reject(reason: Error): void }>();
  let lastId = 0;
  let closedBy: Error | undefined;

  async function answer(id: number, method: string, args: unknown[]): Promise<void> {
    try {
      post({ id, result: await Reflect.get(local, method).apply(local, args) });
    } catch (error) {
      post({ id, error: (error as Error).message });
    }
  }

  return {
    call: (method, ...args) =>
      new Promise((resolve, reject) => {
        if (closedBy) return reject(closedBy);
        waiting.set(++lastId, { resolve, reject });
        post({ id: lastId, method: String(method), args });
      }),
    receive(message): void {
      if ('method' in message) return void answer(message.id, message.method, message.args);
      const caller = waiting.get(message.id);
      waiting.delete(message.id);
      if (message.error === undefined) caller?.resolve(message.result as never);
      else caller?.reject(new Error(message.error));
    },
    close(reason): void {
      closedBy = reason;
      for (const { reject } of waiting.values()) reject(reason);
      waiting.clear();
    },
  };
}
