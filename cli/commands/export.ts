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
  const text = options.json || format === 'json' || isJsonName(output) ? toJson(bundle) : toYaml(bundle);
  if (output === '-') return void process.stdout.write(text);
  await writeFile(output, text).catch((error: unknown) => {
    throw fileFailure({ file: output }, `Cannot be written (${messageOf(error)}).`);
  });
}
