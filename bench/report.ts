/** The usual size, and ten times it. */
export const SCALES = [1, 10];
const ROUND_MS = 400;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] as number;
}

export function rate(perSecond: number): string {
  return `${Number(perSecond.toPrecision(3)).toLocaleString('en')}/s`;
}

/** The time of one call, from their rate. */
export function duration(callsPerSecond: number): string {
  return `${Number((1000 / callsPerSecond).toPrecision(2)).toLocaleString('en')} ms`;
}

/** One call after the other. */
export async function perSecond(call: (turn: number) => unknown): Promise<number> {
  let turns = 0;
  const start = performance.now();
  while (performance.now() - start < ROUND_MS) await call(turns++);
  return (1000 * turns) / (performance.now() - start);
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

type Measure = () => Promise<number>;

/** Every result of each measurement, taking turns so that a slow minute of the machine hits all alike. */
export async function inTurns(rounds: number, measurements: readonly Measure[], warmUps = 1): Promise<number[][]> {
  const results = measurements.map((): number[] => []);
  for (let round = 0; round < warmUps + rounds; round++) {
    for (const [index, measure] of measurements.entries()) results[index]?.push(await measure());
  }
  return results.map((values) => values.slice(warmUps));
}

export async function interleaved(...plan: Parameters<typeof inTurns>): Promise<number[]> {
  return (await inTurns(...plan)).map(median);
}

/** The median of the ratios of neighbouring runs, and the middle half of them. */
export function ratio(ours: readonly number[], theirs: readonly number[]): string {
  const sorted = ours.map((value, round) => value / (theirs[round] as number)).sort((a, b) => a - b);
  const at = (share: number): string => (sorted[Math.floor(sorted.length * share)] as number).toFixed(2);
  return `${at(0.5)}x (${at(0.25)} to ${at(0.75)})`;
}

export function printHeader(...names: string[]): void {
  console.log();
  printRow(...names);
  printRow(...names.map(() => '---'));
}

export function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}
