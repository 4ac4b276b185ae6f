import type { Finding } from '../../schemas/checks.js';
import { describePlace, type Place } from '../failure.js';
import { color, oneLine } from './terminal.js';

/** Its line and column count in the file, not in the template. */
export type PlacedFinding = Place & Pick<Finding, 'code' | 'severity' | 'message' | 'field' | 'tag'>;

const PAINT = { error: color.red, warning: color.yellow, info: color.cyan };

/** In the form that compilers use, which editors and CI systems turn into links. */
export function findingLine(finding: PlacedFinding): string {
  const { severity, message, code } = finding;
  const place = color.bold(oneLine(describePlace(finding)));
  return `${place}: ${PAINT[severity](severity)}: ${oneLine(message)} ${color.dim(`[${oneLine(code)}]`)}`;
}
