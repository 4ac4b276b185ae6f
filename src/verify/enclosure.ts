const OPENING = /^\s*<answer(?:\s[^<>]*)?>/;
const CLOSING = /<\/answer\s*>\s*$/;

export const ENCLOSURE = 'answer';

export interface Enclosure {
  /** The reply without the `<answer>` at its start and the `</answer>` at its end, where it has them. */
  readonly body: string;
  readonly bodyOffset: number;
  readonly opened: boolean;
  readonly closed: boolean;
}

/** The enclosure is taken off first, as a backend does, so that a code fence may touch it. */
export function enclosureOf(reply: string): Enclosure {
  const bodyOffset = OPENING.exec(reply)?.[0].length ?? 0;
  const end = CLOSING.exec(reply)?.index;
  return { body: reply.slice(bodyOffset, end), bodyOffset, opened: bodyOffset > 0, closed: end !== undefined };
}
