import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { scratchFolder } from './folders';
import { PATIENCE } from './suite';

/** Runs a function in the extension host. It travels as text, so it sees only its arguments and `require`. */
export type Evaluate = <Result, Argument>(
  run: (vscode: typeof import('vscode'), argument: Argument) => Result | PromiseLike<Result>,
  argument?: Argument,
) => Promise<Result>;

/** The tests' end of a socket to the driver extension. Once the extension host has died, every call fails. */
export function listenForDriver() {
  const path = join(scratchFolder(), 'driver');
  const server = createServer().listen(path).unref();
  const nextHost = () =>
    once(server, 'connection', { signal: AbortSignal.timeout(3 * PATIENCE) }).then(([socket]) => {
      const replies = new EventEmitter();
      const crash = new AbortController();
      socket.unref().on('close', () => crash.abort(new Error('The extension host crashed.')));
      createInterface(socket)
        .on('error', () => socket.destroy())
        .on('line', (line) => {
          const reply = JSON.parse(line);
          replies.emit(reply.id, reply);
        });
      return { socket, replies, crashed: crash.signal };
    });
  let connected = nextHost();

  const evaluate: Evaluate = async (run, argument) => {
    const { socket, replies, crashed } = await connected;
    crashed.throwIfAborted();
    const id = crypto.randomUUID();
    socket.write(`${JSON.stringify({ id, source: String(run), argument })}\n`);
    const signal = AbortSignal.any([crashed, AbortSignal.timeout(3 * PATIENCE)]);
    const [{ result, error }] = await once(replies, id, { signal }).catch(({ cause }) => Promise.reject(cause));
    if (error) throw new Error(error);
    return result;
  };

  /** Later calls go to the next extension host that connects. */
  function expectNewHost() {
    connected = nextHost();
  }

  return { env: { EDITOR_DRIVER_SOCKET: path }, evaluate, expectNewHost };
}
