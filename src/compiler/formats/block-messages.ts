import type { JsonObject } from '../../../schemas/common.js';
import type { Shaping, SystemPart } from './format.js';

export interface BlockFormat {
  /** The field of a message that holds its blocks. */
  readonly field: 'content' | 'parts';
  readonly textBlock: (text: string) => JsonObject;
  readonly isToolResult: (block: unknown) => boolean;
}

/** Places turn text for the providers that keep system text apart, and a message's content in blocks. */
export function placeTurn(shaping: Shaping, format: BlockFormat): { system: SystemPart[]; messages: JsonObject[] } {
  const { userTurn, turn } = shaping;
  const [system, messages] = [[...shaping.system], [...shaping.messages]];
  const { field, textBlock, isToolResult } = format;
  const user = messages[userTurn];
  if (turn?.asSystem) {
    system.push({ text: turn.text, cached: false });
  } else if (turn && !user) {
    messages.push({ role: 'user', [field]: [textBlock(turn.text)] });
  } else if (turn && user) {
    const content = user[field];
    // An empty string would become an empty block, which providers refuse.
    const blocks = typeof content === 'string' ? [content].filter(Boolean).map(textBlock) : (content as unknown[]);
    const at = turn.before ? blocks.findLastIndex(isToolResult) + 1 : blocks.length;
    messages[userTurn] = { ...user, [field]: blocks.toSpliced(at, 0, textBlock(turn.text)) };
  }
  return { system, messages };
}
