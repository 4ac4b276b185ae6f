import { printHeader, printRow } from './report.js';
import { withRig, type Rig } from './rig.js';

type Measure = (rig: Rig, appCount: number, tagCount: number) => Promise<ReadonlyMap<string, string>>;

/** Measures a small store and a large one, each on a new server, and prints their results side by side. */
export async function compareStoreSizes(title: string, measure: Measure): Promise<void> {
  const small = await withRig((rig) => measure(rig, 200, 100));
  const large = await withRig((rig) => measure(rig, 10_000, 1000));
  printHeader(title, '200 apps', '10,000 apps');
  for (const [name, result] of small) printRow(name, result, large.get(name) ?? '');
}
