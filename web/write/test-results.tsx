import type { JSX } from 'preact';
import type { Schemas } from '../api/types';
import { count, number } from '../format';
import { Some } from '../ui/some';
import { Sign } from '../ui/states';

type TestResult = Schemas['TestResult'];

export function stopsWrite({ ok, failedBefore }: TestResult): boolean {
  return !ok && !failedBefore;
}

/** Those of a draft all belong to one prompt, which has no version yet. */
export function TestResults({ tests, ofDraft }: { tests: readonly TestResult[]; ofDraft?: boolean }): JSX.Element {
  const failed = tests.filter(({ ok }) => !ok);
  return (
    <section class="stack tight" aria-label="Test results">
      <h3>
        {count(tests.length, 'test')}, {failed.length > 0 ? `${number(failed.length)} failed` : 'none failed'}
      </h3>
      <div class="findings">
        <Some items={[...failed, ...tests.filter(({ ok }) => ok)]} first={Math.min(20, failed.length + 5)}>
          {({ prompt, version, label, name, ok, message, failedBefore }) => (
            <div>
              <Sign tone={ok ? 'ok' : failedBefore ? 'warning' : 'error'} />
              <div>
                <p>
                  {name}{' '}
                  {!ofDraft && (
                    <span class="muted">
                      {prompt}, version {version}
                      {label && `, at ${label}`}
                    </span>
                  )}
                </p>
                {message && (
                  <p class="hint">
                    {message} {failedBefore && 'It fails without this change too, so it stops nothing.'}
                  </p>
                )}
              </div>
            </div>
          )}
        </Some>
      </div>
    </section>
  );
}
