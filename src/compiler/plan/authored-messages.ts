import type { Placement } from '../../../schemas/dynamic.js';
import type { Syntax } from '../../../schemas/prompt-fields.js';
import type { Located } from '../template/fault.js';
import { syntaxBeside } from './authored-templates.js';
import type { PhaseChoice } from './phases.js';
import { pieceId, type PieceId } from './pieces.js';
import type { ResolvedRequest } from './stored-prompt.js';
import type { WorkflowRun } from './workflow.js';

/** A message that the prompt's author wrote, as opposed to one of the caller's history. */
export interface AuthoredMessage {
  /** The prompt is the one that takes the blocks. */
  readonly kind: 'prompt' | 'turn';
  readonly role: 'system' | 'user';
  /** Ahead of the whole history, or on either side of its user turn. */
  readonly anchor: 'start' | 'beforeUser' | 'afterUser';
}

export interface PlannedMessage extends AuthoredMessage {
  /** Their output is joined with blank lines. */
  readonly templates: readonly PlannedTemplate[];
}

export interface PlannedTemplate extends Located {
  readonly syntax: Syntax;
  readonly piece: PieceId | undefined;
}

const PLACEMENTS: Record<Placement, Pick<AuthoredMessage, 'role' | 'anchor'>> = {
  beforeUserAsSystem: { role: 'system', anchor: 'beforeUser' },
  beforeUserAsUser: { role: 'user', anchor: 'beforeUser' },
  afterUserAsSystem: { role: 'system', anchor: 'afterUser' },
  afterUserAsUser: { role: 'user', anchor: 'afterUser' },
};

/** The prompt, and then the turn text if there is any. */
export function planMessages(
  resolved: ResolvedRequest,
  phases: PhaseChoice,
  { generate }: WorkflowRun,
): PlannedMessage[] {
  const messages: PlannedMessage[] = [
    { kind: 'prompt', role: 'system', anchor: 'start', templates: promptTemplates(resolved, phases) },
  ];
  if (generate) {
    const { name, template: text, placement } = generate;
    const { role, anchor } = PLACEMENTS[placement];
    const template = {
      text,
      syntax: syntaxBeside(resolved.syntax),
      origin: { kind: 'node', name },
      piece: undefined,
    } as const;
    messages.push({ kind: 'turn', role, anchor, templates: [template] });
  }
  return messages;
}

function promptTemplates({ request, syntax }: ResolvedRequest, { applied }: PhaseChoice): PlannedTemplate[] {
  const isReplaced = applied[0]?.replace !== undefined;
  const templates: PlannedTemplate[] = isReplaced
    ? []
    : [{ text: request.prompt, syntax, origin: { kind: 'prompt' }, piece: undefined }];
  applied.forEach(({ name, replace, append }, index) => {
    const text = replace ?? append ?? '';
    templates.push({
      text,
      syntax: syntaxBeside(syntax),
      origin: { kind: 'phase', name },
      piece: pieceId('phase', index),
    });
  });
  return templates;
}
