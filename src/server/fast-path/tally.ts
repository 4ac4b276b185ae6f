import type { Registry } from 'prom-client';

interface Series {
  readonly counts: number[];
  sum: number;
}

/**
 * A Prometheus histogram for the request path. prom-client's own checks and hashes the labels at each observation,
 * which costs a twentieth of a compile.
 */
export class Tally {
  readonly #series = new Map<string, Map<number, Series>>();

  constructor(
    registry: Registry,
    name: string,
    help: string,
    private readonly bounds: readonly number[],
  ) {
    const metric = { name, help, type: 'histogram', get: async () => ({ ...metric, values: this.#values(name) }) };
    registry.registerMetric(metric as never);
  }

  /** Without an operation, the histogram has no labels. */
  observe(value: number, operation = '', status = 0): void {
    let byStatus = this.#series.get(operation);
    if (!byStatus) this.#series.set(operation, (byStatus = new Map<number, Series>()));
    let series = byStatus.get(status);
    if (!series) byStatus.set(status, (series = { counts: Array<number>(this.bounds.length + 1).fill(0), sum: 0 }));
    let bucket = 0;
    while (value > (this.bounds[bucket] ?? Infinity)) bucket++;
    (series.counts[bucket] as number)++;
    series.sum += value;
  }

  #values(name: string): object[] {
    return [...this.#series].flatMap(([operation, byStatus]) =>
      [...byStatus].flatMap(([status, { counts, sum }]) => {
        const labels = operation === '' ? {} : { operation, status };
        let total = 0;
        return [
          ...counts.map((count, bucket) => ({
            metricName: `${name}_bucket`,
            labels: { le: this.bounds[bucket] ?? '+Inf', ...labels },
            value: (total += count),
          })),
          { metricName: `${name}_sum`, labels, value: sum },
          { metricName: `${name}_count`, labels, value: total },
        ];
      }),
    );
  }
}
