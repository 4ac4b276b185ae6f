import type { TestResult } from '../../schemas/problem.js';
import { color, count, oneLine } from './terminal.js';

export function testLine({ prompt, name, ok, message, label, failedBefore }: TestResult): string {
  const subject = oneLine(`${prompt}${label === undefined ? '' : ` at ${label}`}: ${name}`);
  if (ok) return `${color.green('ok')}    ${subject}`;
  const mark = failedBefore ? color.yellow('fail') : color.red('FAIL');
  return `${mark}  ${subject}${failedBefore ? ' (it fails already)' : ''}: ${oneLine(message ?? '')}`;
}

export function testSummary(tests: readonly TestResult[]): string {
  const failed = tests.filter(({ ok }) => !ok).length;
  return `${count(tests.length, 'test')}, ${failed.toLocaleString('en')} failed`;
}
