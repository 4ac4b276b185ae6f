import type { JSX } from 'preact';
import type { Schemas } from '../api/types';
import { unlessEmpty } from '../json';
import { TextField } from '../ui/fields';
import { ErrorNotice } from '../ui/states';
import { BlockSettings } from './block-settings';
import { withFields } from './drafts';
import type { FormProps } from './form';
import { TagSettings } from './tag-settings';
import { useLayers, type Layers } from './use-layers';

type Features = Schemas['SiteFeatures'];

function Settings({ draft, onChange, ...layer }: FormProps & { isSite: boolean; layers?: Layers }): JSX.Element {
  const features = (draft.fields.features ?? {}) as Features;
  const aside: Features = draft.aside ?? {};
  const change = (part: Features, putAside: Features): void =>
    onChange({
      ...withFields(draft, { features: unlessEmpty({ ...features, ...part }) }),
      aside: unlessEmpty({ ...aside, ...putAside }),
    });
  return (
    <>
      <BlockSettings
        {...layer}
        value={features.agentInstructionAssistance}
        aside={aside.agentInstructionAssistance}
        onChange={(next, old) => change({ agentInstructionAssistance: next }, { agentInstructionAssistance: old })}
      />
      <TagSettings
        {...layer}
        value={features.tags ?? {}}
        aside={aside.tags?.tagsEnabled}
        onChange={(tags, tagsEnabled) => change({ tags: unlessEmpty(tags) }, { tags: unlessEmpty({ tagsEnabled }) })}
      />
    </>
  );
}

export function SiteForm(props: FormProps): JSX.Element {
  return <Settings {...props} isSite />;
}

export function AppForm(props: FormProps): JSX.Element {
  const { draft, onChange } = props;
  const layers = useLayers(draft.fields.features as Schemas['Features'] | undefined);
  return (
    <div class="stack roomy layers" aria-busy={layers.pending}>
      <section class="card">
        <TextField
          label="Title"
          value={draft.fields.title as string | undefined}
          onChange={(title) => onChange(withFields(draft, { title }))}
        />
      </section>
      {layers.error && (
        <ErrorNotice title="The result of these settings is not known" error={layers.error} retry={layers.retry} />
      )}
      <Settings {...props} isSite={false} layers={layers.data} />
    </div>
  );
}
