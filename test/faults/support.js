import { once } from 'node:events';
import { connect } from 'node:net';
import { Fleet } from '../../harness/fleet.ts';

export const needsLinux = process.platform === 'linux' ? {} : { skip: 'freezing a process needs Linux' };

export async function fleet(t, size, options) {
  const started = await Fleet.start(size, options);
  t.teardown(() => started.remove());
  return started;
}

/** A connection that has sent `text`. `closed` gives all that came back. */
export async function rawClient(url, text) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').setEncoding('utf8');
  const client = { socket, received: '' };
  socket.on('data', (chunk) => (client.received += chunk)).on('error', () => {});
  client.closed = new Promise((resolve) => socket.on('close', () => resolve(client.received)));
  await once(socket, 'connect');
  socket.write(text);
  return client;
}

export const logOf = ({ child }) => linesOf(child.output);

/** The JSON lines among what a service has printed. */
export const linesOf = (output) =>
  output
    .split('\n')
    .slice(0, -1)
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));
