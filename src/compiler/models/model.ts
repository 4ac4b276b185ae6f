import { LRUCache } from 'lru-cache';
import { COST, spend } from '../../capacity/effort.js';
import type { Host } from '../formats/message.js';
import { identify, isBedrockId } from './identify.js';
import { listingOf, type Listing } from './price-list.js';
import { factsOf, type Family, type Named } from './rows.js';
import { NOT_GIVEN, ROWS, UNKNOWN, type Facts } from './table.js';

const KEPT_BYTES = 256 * 1024;

/** The facts of the table as they hold for one model at one host. */
export interface Model extends Pick<
  Facts,
  'marksOnTextOnly' | 'fewestCachedTokens' | 'refusedSettings' | 'replyTokens' | 'reservedTokens'
> {
  /** Undefined in a compile without `model`. */
  readonly id: string | undefined;
  /** Undefined for a model that promptc does not know. */
  readonly family: Family | undefined;
  readonly version: number;
  readonly host: Host | undefined;
  readonly takesMarks: boolean;
  readonly takesLongMarks: boolean;
  readonly takesLaterSystem: boolean;
  readonly bindsThinking: boolean;
  /** In tokens, for input and reply together. */
  readonly window: number | undefined;
  readonly listing: Listing | undefined;
}

/** `host` is the format's, if it has one. */
export type FindModel = (id: string | undefined, host: Host | undefined) => Model;

export function modelFinder(): FindModel {
  const known = new LRUCache<string, Model>({
    maxSize: KEPT_BYTES,
    sizeCalculation: (_model, key) => 500 + 4 * key.length,
  });
  return (id, host) => {
    const key = `${host} ${id ?? ''}`;
    let model = known.get(key);
    if (!model) known.set(key, (model = id === undefined ? modelWith(NOT_GIVEN, host) : lookUp(id, host)));
    return model;
  };
}

function lookUp(id: string, formatsHost: Host | undefined): Model {
  spend(COST.priceLookup);
  const lowerCase = id.toLowerCase();
  const identity = identify(lowerCase);
  const host = formatsHost ?? (isBedrockId(lowerCase) ? 'bedrock' : identity?.maker);
  const named: Named = { id, family: identity?.family, version: identity?.version ?? 0 };
  const facts = factsOf(named, UNKNOWN, ROWS);
  const listing = listingOf(lowerCase, host === 'bedrock' || isBedrockId(lowerCase));
  const listed =
    listing?.window ?? (facts.like === undefined ? undefined : listingOf(facts.like, isBedrockId(facts.like))?.window);
  const window = listed && Math.min(listed, facts.largestWindow);
  return { ...modelWith(facts, host), ...named, window, listing };
}

function modelWith(facts: Facts, host: Host | undefined): Model {
  const { marksOnTextOnly, fewestCachedTokens, refusedSettings, replyTokens, reservedTokens } = facts;
  const holds = (hosts: readonly Host[]): boolean => host !== undefined && hosts.includes(host);
  return {
    id: undefined,
    family: undefined,
    version: 0,
    host,
    takesMarks: holds(facts.marks),
    takesLongMarks: holds(facts.longMarks),
    takesLaterSystem: holds(facts.laterSystem),
    bindsThinking: holds(facts.bindsThinking),
    marksOnTextOnly,
    fewestCachedTokens,
    refusedSettings,
    replyTokens,
    reservedTokens,
    window: undefined,
    listing: undefined,
  };
}
