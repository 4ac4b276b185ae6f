export const AS_TEXT = 'To keep it as text, put it after {{=<% %>=}}, or in a prompt with syntax: "text".';
export const AS_PYTHON_TEXT = 'To keep braces as text, double them, or set syntax: "text".';

const PYTHON_FIELD = /(?<![{$\\])\{[a-z_]\w*\}/i;

/** For any error about the double braces of this template. */
export function waysOutOf(text: string): string {
  return PYTHON_FIELD.test(text) ? `${AS_TEXT} For a Python format string, set syntax: "python".` : AS_TEXT;
}
