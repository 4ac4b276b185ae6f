import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

export interface Route {
  /** The loopback port that new connections go to. Those that are open stay where they are. */
  port: number;
  /** How long a new connection takes to get through. */
  readonly connectMs?: number;
  readonly roundTripMs?: number;
}

export interface Proxy {
  readonly port: number;
  remove(): Promise<void>;
}

/** An address on loopback that can be moved to another server, or made to seem far away. */
export async function startProxy(route: Route): Promise<Proxy> {
  const sockets = new Set<Socket>();
  const relay = (from: Socket, to: Socket): void => {
    const later = (act: () => unknown): void => void setTimeout(act, (route.roundTripMs ?? 0) / 2);
    from.on('data', (bytes) => later(() => to.write(bytes))).on('close', () => later(() => to.end()));
  };
  const track = (socket: Socket): Socket => {
    sockets.add(socket);
    return socket.on('error', () => {}).on('close', () => sockets.delete(socket));
  };
  const server = createServer({ noDelay: true }, (client) => {
    track(client);
    setTimeout(() => {
      if (client.destroyed) return;
      const upstream = track(connect({ port: route.port, host: '127.0.0.1', noDelay: true }));
      relay(client, upstream);
      relay(upstream, client);
    }, route.connectMs ?? 0);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async remove() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), 'close');
    },
  };
}
