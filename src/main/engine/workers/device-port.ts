// Lets a worker thread run models in the device's process, by way of the engine's thread.

import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { type ChannelOptions, createBirpc } from 'birpc';
import type { Jobs } from '../base/pool.ts';
import type { DeviceCall } from '../predict/source.ts';

interface DeviceRpc {
  run(name: string, input: object): Promise<unknown>;
}

function channelOf(port: MessagePort): ChannelOptions & { timeout: number } {
  return { post: (message) => port.postMessage(message), on: (receive) => port.on('message', receive), timeout: -1 };
}

/** Returns the end to give to the worker, which closes it. */
export function serveDevice(device: DeviceCall<Jobs>): MessagePort {
  const { port1, port2 } = new MessageChannel();
  createBirpc<object, DeviceRpc>({ run: device }, channelOf(port1));
  port1.unref();
  return port2;
}

export function connectToDevice(port: MessagePort): DeviceCall<Jobs> {
  return createBirpc<DeviceRpc, object>({}, channelOf(port)).run as DeviceCall<Jobs>;
}
