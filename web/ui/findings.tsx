import type { JSX } from 'preact';
import type { Schemas } from '../api/types';
import { Sign } from './states';

function placeOf({ tag, field, source, line, column }: Schemas['Finding']): string {
  const text = source?.name === undefined ? field?.join('.') : `${source.kind} ${source.name}`;
  return [tag && `tag ${tag}`, text, line && `line ${line}:${column}`].filter(Boolean).join(', ');
}

export function Findings({ findings }: { findings: readonly Schemas['Finding'][] }): JSX.Element {
  return (
    <ul class="findings" aria-label="Findings">
      {findings.map((finding) => (
        <li>
          <Sign tone={finding.severity} />
          <div>
            <p>{finding.message}</p>
            <p class="hint">
              <code>{finding.code}</code> {placeOf(finding)}
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}
