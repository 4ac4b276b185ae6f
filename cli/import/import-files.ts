import type { Prompt } from '../../schemas/documents.js';
import { asSent } from '../../src/catalog/bundle/offline.js';
import { quote } from '../../src/quote.js';
import { describePlace, type Place } from '../failure.js';
import type { PlacedFinding } from '../output/findings.js';
import { checkPrompt } from './check.js';
import { readDotprompts } from './dotprompt.js';
import { promptOf } from './draft.js';
import { readLangfusePrompts } from './langfuse.js';
import { isDotpromptName } from './partials.js';
import { Report } from './report.js';

/** The prompts can be relied on only if no finding is an error. */
export async function importFiles(given: readonly string[]): Promise<{ prompts: Prompt[]; findings: PlacedFinding[] }> {
  const report = new Report();
  const paths = [...new Set(given)];
  const drafts = [
    ...(await readDotprompts(paths.filter(isDotpromptName), report)),
    ...(await readLangfusePrompts(
      paths.filter((path) => !isDotpromptName(path)),
      report,
    )),
  ];
  const taken = new Map<string, Place>();
  const prompts = drafts.map((draft) => {
    const prompt = asSent(promptOf(draft, report));
    const other = taken.get(prompt.name);
    if (other)
      report.refuse(draft.place, `The name ${quote(prompt.name)} is also that of ${describePlace(other)}. Rename one.`);
    taken.set(prompt.name, draft.place);
    checkPrompt(prompt, draft, report);
    return prompt;
  });
  const findings = report.findings.sort((a, b) => a.file.localeCompare(b.file) || (a.line ?? 0) - (b.line ?? 0));
  return { prompts, findings };
}
