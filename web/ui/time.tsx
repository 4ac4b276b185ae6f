import type { JSX } from 'preact';
import type { Schemas } from '../api/types';

const FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function Time({ at }: { at: string }): JSX.Element {
  return (
    <time dateTime={at} title={at}>
      {FORMAT.format(new Date(at))}
    </time>
  );
}

/** Who wrote a version, when and why. */
export function Written({ meta }: { meta: Pick<Schemas['Meta'], 'updatedBy' | 'updatedAt' | 'note'> }): JSX.Element {
  return (
    <>
      {meta.updatedBy}, <Time at={meta.updatedAt} />
      {meta.note && <q class="note">{meta.note}</q>}
    </>
  );
}
