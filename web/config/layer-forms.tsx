import type { JSX } from 'preact';
import type { Schemas } from '../api/types';
import { unlessEmpty } from '../json';
import { TextField } from '../ui/fields';
import { BlockSettings } from './block-settings';
import type { FormProps } from './form';
import { TagSettings } from './tag-settings';

function Features({ draft, setFields, isSite }: FormProps & { isSite: boolean }): JSX.Element {
  const features = (draft.fields.features ?? {}) as Schemas['SiteFeatures'];
  const change = (part: Schemas['SiteFeatures']): void =>
    setFields({ features: unlessEmpty({ ...features, ...part }) });
  return (
    <>
      <BlockSettings
        isSite={isSite}
        value={features.agentInstructionAssistance}
        onChange={(agentInstructionAssistance) => change({ agentInstructionAssistance })}
      />
      <TagSettings
        isSite={isSite}
        value={features.tags ?? {}}
        onChange={(tags) => change({ tags: unlessEmpty(tags) })}
      />
    </>
  );
}

export function SiteForm(props: FormProps): JSX.Element {
  return <Features {...props} isSite />;
}

export function AppForm(props: FormProps): JSX.Element {
  return (
    <>
      <section class="card">
        <TextField
          label="Title"
          value={props.draft.fields.title as string | undefined}
          onChange={(title) => props.setFields({ title })}
        />
      </section>
      <Features {...props} isSite={false} />
    </>
  );
}
