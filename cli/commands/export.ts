import { writeFile } from 'node:fs/promises';
import type { Bundle } from '../../schemas/bundle.js';
import { messageOf } from '../../src/problem.js';
import { Client } from '../client.js';
import { fileFailure, usageFailure } from '../failure.js';
import { isJsonName } from '../input/file-names.js';
import type { CommonOptions } from '../options.js';
import { toJson } from '../output/terminal.js';
import { toYaml } from '../output/yaml.js';

interface ExportOptions extends CommonOptions {
  readonly output?: string;
  readonly format?: 'yaml' | 'json';
  readonly history?: boolean;
}

export async function exportConfiguration(options: ExportOptions): Promise<void> {
  const { output = '-', format, history = false } = options;
  if (format === 'yaml' && isJsonName(output)) throw usageFailure('A .json file cannot hold YAML. Name it .yaml.');
  const bundle = await new Client(options).call<Bundle>('GET', `/v1/config?history=${history}`);
  const pieces = piecesOf(bundle, options.json || format === 'json' || isJsonName(output));
  if (output === '-') return pieces.forEach((piece) => process.stdout.write(piece));
  await writeFile(output, pieces).catch((error: unknown) => {
    throw fileFailure({ file: output }, `Cannot be written (${messageOf(error)}).`);
  });
}

/** The text of the whole bundle, which a long history would make too long for one string. */
function piecesOf({ history = [], ...documents }: Bundle, asJson: boolean): string[] {
  const [first, ...rest] = history;
  const write = asJson ? toJson : toYaml;
  if (!first) return [write(documents)];
  // What stands around the entries of a bundle that has nothing else.
  const [opening, separator, closing] = asJson
    ? ['{\n  "history": [\n', ',\n', '\n  ]\n}\n']
    : ['history:\n', '\n', '\n'];
  return [
    write({ ...documents, history: [first] }).slice(0, -closing.length),
    ...rest.map((entry) => separator + write({ history: [entry] }).slice(opening.length, -closing.length)),
    closing,
  ];
}
