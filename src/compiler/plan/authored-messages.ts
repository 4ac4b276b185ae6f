import type { ChatMessage } from '../../../schemas/call.js';
import type { Placement } from '../../../schemas/dynamic.js';
import type { TemplateOrigin } from '../../../schemas/problem.js';
import type { Syntax } from '../../../schemas/prompt-fields.js';
import type { Located } from '../template/fault.js';
import { syntaxBeside } from './authored-templates.js';
import type { PhaseChoice } from './phases.js';
import { pieceId, type PieceId } from './pieces.js';
import type { ResolvedRequest } from './stored-prompt.js';
import type { PlannedTurn } from './turn-text.js';

/** A message that the prompt's author wrote, as opposed to one of the caller's history. */
export interface AuthoredMessage {
  /** The prompt is the one that takes the blocks. */
  readonly kind: 'prompt' | 'chat' | 'turn';
  readonly role: ChatMessage['role'];
  /** On either side of the whole history, or of the user turn. */
  readonly anchor: 'start' | 'end' | 'beforeUser' | 'afterUser';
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

/** The prompt, the entries of `chat`, and then the turn text if there is any. */
export function planMessages(
  resolved: ResolvedRequest,
  phases: PhaseChoice,
  turn: PlannedTurn | undefined,
): PlannedMessage[] {
  const alone = (text: string, origin: TemplateOrigin): PlannedTemplate[] => [
    { text, syntax: syntaxBeside(resolved.syntax), origin, piece: undefined },
  ];
  const messages: PlannedMessage[] = [
    { kind: 'prompt', role: 'system', anchor: 'start', templates: promptTemplates(resolved, phases) },
  ];
  let anchor: AuthoredMessage['anchor'] = 'start';
  resolved.request.chat?.forEach((entry, index) => {
    if ('history' in entry) anchor = 'end';
    else
      messages.push({
        kind: 'chat',
        role: entry.role,
        anchor,
        templates: alone(entry.content, { kind: 'chat', name: String(index) }),
      });
  });
  if (turn)
    messages.push({ kind: 'turn', ...PLACEMENTS[turn.placement], templates: alone(turn.template, turn.origin) });
  return messages;
}

function promptTemplates({ request, syntax }: ResolvedRequest, { applied }: PhaseChoice): PlannedTemplate[] {
  const isReplaced = applied[0]?.replace !== undefined;
  const templates: PlannedTemplate[] = isReplaced
    ? []
    : [{ text: request.prompt ?? '', syntax, origin: { kind: 'prompt' }, piece: undefined }];
  applied.forEach(({ name, replace, append }, index) => {
    const text = replace ?? append;
    if (text === undefined) return;
    templates.push({
      text,
      syntax: syntaxBeside(syntax),
      origin: { kind: 'phase', name },
      piece: pieceId('phase', index),
    });
  });
  return templates;
}
