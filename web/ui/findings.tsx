import type { JSX } from 'preact';
import type { Finding } from '../api/types';
import { seek, type Place } from '../editor/places';
import { describeField } from '../field-names';
import { go, hrefOf } from '../state/route';
import { Sign } from './states';

function placeOf({ tag, field = [], source, line, column }: Finding): string {
  const text =
    source?.name === undefined || source.kind === 'chat' ? describeField(field) : `${source.kind} ${source.name}`;
  return [tag && `tag ${tag}`, text, line && `line ${line}:${column}`].filter(Boolean).join(', ');
}

/** A finding may be in a tag or a stored partial, which has a screen of its own. */
function leadTo({ tag, source, field, line, column }: Finding, reveal?: (place: Place) => void): void {
  const partial = !field && source?.kind === 'partial' ? source.name : undefined;
  const href = (tag && hrefOf('tag', tag)) ?? (partial && hrefOf('prompt', partial));
  const place = { field: field ?? ['prompt'], line, column };
  if (href) go(href);
  else reveal?.(place);
  seek(place);
}

interface Props {
  readonly findings: readonly Finding[];
  /** Brings the editor that holds a place onto the screen, if it may be behind a tab. */
  readonly reveal?: (place: Place) => void;
}

export function Findings({ findings, reveal }: Props): JSX.Element {
  return (
    <ul class="findings" aria-label="Findings">
      {findings.map((finding) => (
        <li>
          <Sign tone={finding.severity} />
          <div>
            <p>{finding.message}</p>
            <p class="hint">
              <code>{finding.code}</code>{' '}
              {placeOf(finding) && (
                <button type="button" class="link" onClick={() => leadTo(finding, reveal)}>
                  {placeOf(finding)}
                </button>
              )}
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}
