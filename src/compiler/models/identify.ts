import type { Host } from '../formats/message.js';
import type { Family } from './rows.js';

export interface Identity {
  readonly family: Family;
  /** Such as 4.5. Infinity for an alias of the newest. */
  readonly version: number;
  readonly maker: Host;
}

/** A name may follow a region, a vendor or the path of an ARN. A date after the version is not a part of it. */
const START = String.raw`(?:^|[/.:])`;
const NUMBER = String.raw`(\d{1,2})(?!\d)`;

/** Each pattern's groups are the major and the minor version. */
const NAMES: readonly (readonly [Family, Host, string, number?])[] = [
  ['claude', 'anthropic', String.raw`claude-(?:[a-z]+-)?${NUMBER}(?:[-.]${NUMBER})?`],
  // Azure writes 3.5 without its dot.
  ['gpt', 'openai', String.raw`gpt-(3)(5)\b`],
  ['gpt', 'openai', String.raw`(?:chat)?gpt-${NUMBER}(?:\.${NUMBER})?`],
  ['o', 'openai', String.raw`o(\d)(?:-|$)`],
  ['gemini', 'google', String.raw`gemini-${NUMBER}(?:\.${NUMBER})?`],
  ['gemini', 'google', String.raw`gemini-[a-z-]+-latest`, Infinity],
  ['nova', 'bedrock', String.raw`amazon[./]nova-(?:${NUMBER}-)?(?:micro|lite|pro|premier)`, 1],
];
const PATTERNS = NAMES.map(([family, maker, name, unnumbered]) => ({
  family,
  maker,
  unnumbered,
  pattern: new RegExp(START + name),
}));

export function identify(lowerCaseId: string): Identity | undefined {
  for (const { family, maker, pattern, unnumbered = 0 } of PATTERNS) {
    const match = pattern.exec(lowerCaseId);
    if (!match) continue;
    const [, major, minor = 0] = match;
    // A minor version of 10 must not sort below one of 9.
    return {
      family,
      maker,
      version: major === undefined ? unnumbered : Number(`${major}.${Math.min(Number(minor), 9)}`),
    };
  }
  return undefined;
}

/** Bedrock names the vendor with a dot, where gateways use a slash. */
export function isBedrockId(lowerCaseId: string): boolean {
  return /(?:^|[/.])(?:anthropic|amazon|openai)\./.test(lowerCaseId);
}
