import { EXIT } from '../exit-codes.js';
import { importFiles } from '../import/import-files.js';
import type { CommonOptions } from '../options.js';
import { findingLine } from '../output/findings.js';
import { count, note, printJson, toJson } from '../output/terminal.js';
import { toYaml } from '../output/yaml.js';

export async function importPrompts(files: string[], { json }: CommonOptions): Promise<void> {
  const { prompts, findings } = await importFiles(files);
  const errors = findings.filter(({ severity }) => severity === 'error');
  for (const finding of errors.length > 0 ? errors : findings) note(findingLine(finding));
  if (errors.length > 0) {
    process.exitCode = EXIT.refused;
    if (json) printJson({ error: errors[0], findings: errors });
    return note(`${count(errors.length, 'error')}. Nothing was imported.`);
  }
  process.stdout.write((json ? toJson : toYaml)({ prompts }));
  note(`Imported ${count(prompts.length, 'prompt')}.`);
}
