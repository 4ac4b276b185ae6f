import type { Finding, LintReport } from '../../schemas/checks.js';
import type { CompileRequest } from '../../schemas/compile-request.js';
import { spend } from '../capacity/effort.js';
import type { Compiler } from '../compiler/compile.js';
import type { Configuration } from '../compiler/configuration.js';
import { Problem } from '../problem.js';
import { attempt, findingOf, MOST_PER_RULE } from './finding.js';
import { ambiguousSyntax, ambiguousWithValues } from './rules/ambiguous-syntax.js';
import { cacheUnfriendly } from './rules/cache-unfriendly.js';
import { guessedSyntax } from './rules/guessed-syntax.js';
import { invalidJsonExample } from './rules/invalid-json-example.js';
import { invalidWorkflow } from './rules/invalid-workflow.js';
import { longPrompt } from './rules/long-prompt.js';
import { missingPartial } from './rules/missing-partial.js';
import { misspelledPlaceholder } from './rules/misspelled-placeholder.js';
import { misspelledVariable } from './rules/misspelled-variable.js';
import { modelChoice } from './rules/model-choice.js';
import { loopsOverNoList } from './rules/not-a-list.js';
import { repeatedText } from './rules/repeated-text.js';
import { tagWithoutInstructions } from './rules/tag-without-instructions.js';
import { templateSyntax } from './rules/template-syntax.js';
import { trialCompile } from './rules/trial-compile.js';
import { unknownTags } from './rules/unknown-tags.js';
import { unknownTools } from './rules/unknown-tools.js';
import { unreachableNode } from './rules/unreachable-node.js';
import { unreachablePhase } from './rules/unreachable-phase.js';
import { unrenderedInstruction } from './rules/unrendered-instruction.js';
import { unusedPlaceholder } from './rules/unused-placeholder.js';
import { subjectOf, type Subject } from './subject.js';
import { variablesOf } from './variables.js';

const SEVERITIES: readonly Finding['severity'][] = ['error', 'warning', 'info'];

/** Rules are generators, so one that has said enough does no more work. */
const RULES: readonly ((subject: Subject, earlier: readonly Finding[]) => Iterable<Finding>)[] = [
  templateSyntax,
  missingPartial,
  invalidWorkflow,
  unknownTags,
  unknownTools,
  misspelledPlaceholder,
  guessedSyntax,
  ambiguousSyntax,
  loopsOverNoList,
  trialCompile,
  modelChoice,
  ambiguousWithValues,
  misspelledVariable,
  unusedPlaceholder,
  unreachablePhase,
  unreachableNode,
  unrenderedInstruction,
  tagWithoutInstructions,
  invalidJsonExample,
  repeatedText,
  cacheUnfriendly,
  longPrompt,
];

/** Reads all that a request could render, whatever its state. What would fail a compile is a finding. */
export function lint(request: CompileRequest, config: Configuration, compiler: Compiler): LintReport {
  const subject = subjectOf(request, config, compiler);
  const findings: Finding[] = [];
  for (const rule of RULES) {
    spend(subject.costPerRule);
    const outcome = attempt(() => {
      let count = 0;
      for (const finding of rule(subject, findings)) {
        findings.push(++count > MOST_PER_RULE ? tooMany(finding) : finding);
        if (count > MOST_PER_RULE) break;
      }
    });
    // A rule can meet a limit, such as the tokenizer's, in text that the trial compile did not render.
    if (outcome instanceof Problem && !findings.some(({ code }) => code === outcome.code)) {
      findings.push(findingOf(outcome));
    }
  }
  findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return { findings, variables: variablesOf(subject) };
}

function tooMany({ code }: Finding): Finding {
  const message = `Only the first ${MOST_PER_RULE} findings like ${code} are listed. Mend them and lint again.`;
  return { code: 'too_many_findings', severity: 'info', message };
}
