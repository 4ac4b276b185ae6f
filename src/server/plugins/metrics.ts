import type { FastifyRequest } from 'fastify';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Catalog } from '../../catalog/catalog.js';

const SECONDS = [0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.5, 1, 5];
const TOKENS = [250, 500, 1000, 2000, 4000, 8000, 16_000, 64_000, 256_000];

export interface Metrics {
  readonly registry: Registry;
  /** `operation` is an operation id or "other", and a prompt counts only if it is stored, so no label can grow with what callers send. */
  record(operation: string, status: number, seconds: number, request: Pick<FastifyRequest, 'outcome' | 'served'>): void;
}

export function createMetrics({ follower, blocks }: Catalog): Metrics {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });

  const counter = (name: string, help: string, ...labelNames: string[]): Counter =>
    new Counter({ name: `promptc_${name}_total`, help, labelNames, registers });
  const gauge = (name: string, help: string, read: () => number): Gauge =>
    new Gauge({
      name: `promptc_${name}`,
      help,
      registers,
      collect() {
        this.set(read());
      },
    });

  const duration = new Histogram({
    name: 'promptc_request_duration_seconds',
    help: 'Time from the start of a request until its answer is sent.',
    labelNames: ['operation', 'status'],
    buckets: SECONDS,
    registers,
  });
  const tokens = new Histogram({
    name: 'promptc_prompt_tokens',
    help: 'Tokens in each compiled prompt.',
    buckets: TOKENS,
    registers,
  });
  const cacheResults = counter('cache_results', "Where each compile found its app's blocks.", 'result');
  const compiles = counter('compiles', 'Compiles of stored prompts that succeeded.', 'prompt', 'version');
  const warnings = counter('warnings', 'Compile warnings.', 'code');
  const errors = counter('errors', 'Error answers.', 'code');
  gauge('revision', 'The revision that this replica serves.', () => follower.snapshot.revision);
  gauge('lease_age_seconds', 'Time since Postgres last confirmed that revision.', () => follower.leaseAgeMs / 1000);
  gauge('stale', '1 while Postgres is out of reach.', () => Number(follower.outage !== undefined));
  const { shared } = blocks;
  if (shared) {
    gauge('redis_connected', '1 while Redis is connected.', () => Number(shared.connected));
    new Counter({
      name: 'promptc_redis_errors_total',
      help: 'Commands that Redis refused, or did not answer in time.',
      registers,
      collect() {
        this.reset();
        this.inc(shared.errors);
      },
    });
  }

  return {
    registry,
    record(operation, status, seconds, { outcome, served }) {
      duration.observe({ operation, status }, seconds);
      if (outcome?.code) errors.inc({ code: outcome.code });
      if (outcome?.cache) cacheResults.inc({ result: outcome.cache });
      if (outcome?.cache && served?.version) compiles.inc({ prompt: served.prompt, version: served.version });
      if (outcome?.tokens !== undefined) tokens.observe(outcome.tokens);
      for (const { code } of outcome?.warnings ?? []) warnings.inc({ code });
    },
  };
}
