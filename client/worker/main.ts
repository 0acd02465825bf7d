import './translation';
import { parentPort } from 'node:worker_threads';
import { connect, type RpcMessage } from '../rpc';
import { createWorkerApi } from './api';

/** Bytes are handed over, as copying a huge text would stall the extension host. */
function post(message: RpcMessage): void {
  const bytes = 'result' in message ? Object(message.result).bytes : undefined;
  parentPort?.postMessage(message, bytes ? [bytes.buffer] : []);
}

parentPort?.on('message', connect(post, createWorkerApi()).receive);
