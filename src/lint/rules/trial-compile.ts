import type { Finding } from '../../../schemas/checks.js';
import { Problem, type FieldPath } from '../../problem.js';
import { findingOf } from '../finding.js';
import type { Subject } from '../subject.js';

/** The warnings that depend on values or messages, so that no other rule sees them, and the field to look at. */
const WARNING_FIELDS: Record<string, FieldPath | undefined> = {
  guidance_ignored: ['guidanceTools'],
  model_not_given: ['messages'],
  no_cache_breakpoint: ['cacheBreakpoint'],
  over_context_window: ['model'],
  unsupported_setting: ['settings'],
};

/** What only a real compile shows, such as a budget or a limit that is exceeded. */
export function* trialCompile({ trial, templates }: Subject, earlier: readonly Finding[]): Generator<Finding> {
  if (!(trial instanceof Problem)) {
    for (const { code, message } of trial.result.warnings) {
      const field = WARNING_FIELDS[code];
      if (field) yield { code, severity: 'warning', message, field };
    }
  } else if (!earlier.some(({ code, severity }) => code === trial.code && severity === 'error')) {
    const { source, field } = trial.extras;
    const unit = templates.all.find(({ origin }) => origin.kind === source?.kind && origin.name === source.name);
    yield findingOf(trial, field ?? (trial.code === 'over_budget' ? ['maxTokens'] : unit?.field));
  }
}
