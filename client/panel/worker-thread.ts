import { Worker } from 'node:worker_threads';
import { CancellationError, l10n } from 'vscode';
import type { WorkerApi } from '../protocol';
import { type Call, type Connection, connect } from '../rpc';

/** The worker, started by the first call and again by the first after it was stopped. */
export class WorkerThread {
  private running?: { worker: Worker; connection: Connection<WorkerApi> };

  constructor(
    private readonly script: string,
    /** The worker died by itself, as when it runs out of memory. */
    private readonly onDeath: (error: Error) => void,
  ) {}

  readonly call: Call<WorkerApi> = (method, ...args) => {
    this.running ??= this.spawn();
    return this.running.connection.call(method, ...args);
  };

  /** Ends whatever the worker is doing, at once, and frees all that it has read. */
  stop(): void {
    this.running?.connection.close(new CancellationError());
    void this.running?.worker.terminate();
    this.running = undefined;
  }

  private spawn(): NonNullable<typeof this.running> {
    const worker = new Worker(this.script, { workerData: { translation: l10n.bundle } });
    const connection = connect<WorkerApi>((message) => worker.postMessage(message));
    worker.on('message', connection.receive).on('error', this.onDeath);
    return { worker, connection };
  }
}
