import type { JSX } from 'preact';
import type { Schemas } from '../api/types';
import { Choice, Switch } from '../ui/fields';
import { INHERITABLE } from './block-settings';
import { Card } from './form';
import { TagList } from './tag-list';

type Settings = NonNullable<Schemas['SiteFeatures']['tags']>;

interface Props {
  readonly isSite: boolean;
  readonly value: Settings;
  readonly onChange: (value: Settings) => void;
}

export function TagSettings({ isSite, value, onChange }: Props): JSX.Element {
  const change = (part: Settings): void => onChange({ ...value, ...part });
  const unlessNone = (tags: Schemas['TagRef'][]): Schemas['TagRef'][] | undefined =>
    tags.length > 0 ? tags : undefined;
  const master = { label: 'Use tags', hint: 'Off turns off every tag, global ones too.' };
  return (
    <Card title="Tags" hint="The UI elements that the model may write. They need the tag instructions block.">
      {isSite ? (
        <Switch {...master} value={value.enabled ?? true} onChange={(on) => change({ enabled: on && undefined })} />
      ) : (
        <Choice {...master} options={INHERITABLE} value={value.enabled} onChange={(enabled) => change({ enabled })} />
      )}
      <TagList
        title="Enabled"
        hint={
          isSite
            ? 'In prompt order, for apps without a list of their own.'
            : "In prompt order, in place of the site's list."
        }
        add="Enable a tag"
        none={isSite || value.tagsEnabled ? 'None.' : "The site's list applies."}
        ordered
        tags={value.tagsEnabled}
        onChange={(tags) => change({ tagsEnabled: isSite ? unlessNone(tags) : tags })}
      >
        {/* For an app, an empty list and no list differ. */}
        {!isSite && (
          <button type="button" onClick={() => change({ tagsEnabled: value.tagsEnabled ? undefined : [] })}>
            {value.tagsEnabled ? "Use the site's list" : 'Enable none'}
          </button>
        )}
      </TagList>
      <TagList
        title="Disabled"
        hint="Left out even if global."
        add="Disable a tag"
        none="None."
        tags={value.tagsDisabled}
        onChange={(tags) => change({ tagsDisabled: unlessNone(tags) })}
      />
      {isSite && (
        <TagList
          title="Prohibited"
          hint="No app, request or phase can enable these."
          add="Prohibit a tag"
          none="None."
          tags={value.tagsProhibited}
          onChange={(tags) => change({ tagsProhibited: unlessNone(tags) })}
        />
      )}
    </Card>
  );
}
