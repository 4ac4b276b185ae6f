import { startService, type Service, type ServiceOptions } from './service.js';

/** Replicas with the same settings, started at the same moment. */
export class Fleet {
  readonly #ended = new WeakSet<Service>();

  private constructor(
    readonly replicas: Service[],
    private readonly options: ServiceOptions,
  ) {}

  static async start(size: number, options: ServiceOptions): Promise<Fleet> {
    return new Fleet(await Promise.all(Array.from({ length: size }, () => startService(options))), options);
  }

  /** Counts round and round. */
  replica(index: number): Service {
    return this.replicas[index % this.replicas.length] as Service;
  }

  /** True once `replace` has signalled it, so that a broken connection to it is no surprise. */
  wasEnded(replica: Service): boolean {
    return this.#ended.has(replica);
  }

  /** Ends a replica, starts another in its place, and returns the first one's exit code. */
  async replace(index: number, signal: NodeJS.Signals): Promise<number | null> {
    const old = this.replica(index);
    this.#ended.add(old);
    const code = await old.child.stop(signal);
    await old.remove();
    this.replicas[this.replicas.indexOf(old)] = await startService(this.options);
    return code;
  }

  async remove(): Promise<void> {
    await Promise.all(this.replicas.map((replica) => replica.remove()));
  }
}
