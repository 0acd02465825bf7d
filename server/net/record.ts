import { type LoopbackServer, listen } from './loopback';
import { Relay, type RelayListener } from './relay';

/** A reverse proxy for one upstream. Closing it also reports the exchanges that are under way. */
export async function startRecorder(upstream: URL, port: number, listener: RelayListener): Promise<LoopbackServer> {
  const relays = new Set<Relay>();
  const server = await listen(port, (request, response) => {
    const relay = new Relay(upstream, request, response, listener);
    relays.add(relay);
    response.on('close', () => relays.delete(relay));
  });
  return {
    url: server.url,
    close(): void {
      for (const relay of relays) relay.stop();
      server.close();
    },
  };
}
