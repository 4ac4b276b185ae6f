import { Bundle } from '../../schemas/bundle.js';
import { LIMITS } from '../../schemas/limits.js';
import { checkJson } from '../../src/input/check-json.js';
import { validate } from '../../src/input/validate.js';
import { Problem } from '../../src/problem.js';
import { locating, type Place } from '../failure.js';
import { readDataFile, type DataFile } from './data-file.js';

export interface ConfigFile extends Omit<DataFile, 'value'> {
  /** With its fields in the order in which a server stores them. */
  readonly bundle: Bundle;
  readonly locate: (problem: Problem) => Place;
}

export async function readConfigFile(path: string): Promise<ConfigFile> {
  const { name, value, placeOf } = await readDataFile(path);
  const locate = ({ extras }: Problem): Place => (extras.field ? placeOf(extras.field, extras) : { file: name });
  return { name, placeOf, locate, bundle: await locating(locate, () => bundleOf(value)) };
}

function bundleOf(value: unknown): Bundle {
  try {
    checkJson(value, LIMITS.bundleDepth);
    return validate(Bundle, value);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    throw new Problem(error.code, error.message + hintFor(error.message), error.extras);
  }
}

function hintFor(message: string): string {
  if (/expected string, received (number|boolean|object|array)$/.test(message)) return '; put the text in quotes';
  if (message.endsWith('received null')) return '; give it a value, or leave it out';
  return /expected boolean( or object|, received \w+)$/.test(message) ? '; write true or false' : '';
}
