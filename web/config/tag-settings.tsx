import type { JSX } from 'preact';
import { idOf } from '../api/documents';
import type { Schemas } from '../api/types';
import { Card } from '../ui/card';
import { DecisionTable } from '../ui/decisions';
import { Choice, Switch } from '../ui/fields';
import { inheritable } from './block-settings';
import { TagList } from './tag-list';
import type { Layers } from './use-layers';

type Settings = NonNullable<Schemas['SiteFeatures']['tags']>;

interface Props {
  readonly isSite: boolean;
  readonly layers?: Layers;
  readonly value: Settings;
  /** The app's own list, while the site's is in use. */
  readonly aside?: Schemas['TagRef'][];
  readonly onChange: (value: Settings, aside?: Schemas['TagRef'][]) => void;
}

export function TagSettings({ isSite, layers, value, aside, onChange }: Props): JSX.Element {
  const change = (part: Settings): void => onChange({ ...value, ...part }, part.tagsEnabled ? undefined : aside);
  const unlessNone = (tags: Schemas['TagRef'][]): Schemas['TagRef'][] | undefined =>
    tags.length > 0 ? tags : undefined;
  const master = { label: 'Use tags', hint: 'Off turns off every tag, global ones too.' };
  const site = layers && (layers.site.tags ?? {});
  const inherited = site && (site.tagsEnabled?.map((ref) => idOf('tag', ref)).join(', ') || 'none');
  const switchList = (): void =>
    value.tagsEnabled
      ? onChange({ ...value, tagsEnabled: undefined }, unlessNone(value.tagsEnabled))
      : change({ tagsEnabled: aside ?? [] });
  return (
    <Card title="Tags" hint="The UI elements that the model may write. They need the tag instructions block.">
      {isSite ? (
        <Switch {...master} value={value.enabled ?? true} onChange={(on) => change({ enabled: on && undefined })} />
      ) : (
        <Choice
          {...master}
          options={inheritable(site && (site.enabled ?? true))}
          value={value.enabled}
          onChange={(enabled) => change({ enabled })}
        />
      )}
      <TagList
        title="Enabled"
        hint={
          isSite
            ? 'In prompt order, for apps without a list of their own.'
            : "In prompt order, in place of the site's list."
        }
        add="Enable a tag"
        none={isSite || value.tagsEnabled ? 'None.' : `The site's list applies${inherited ? `: ${inherited}` : ''}.`}
        ordered
        voided={layers?.tags.filter(({ applied }) => !applied)}
        tags={value.tagsEnabled}
        onChange={(tags) => change({ tagsEnabled: isSite ? unlessNone(tags) : tags })}
      >
        {/* For an app, an empty list and no list differ. */}
        {!isSite && (
          <button type="button" onClick={switchList}>
            {value.tagsEnabled ? "Use the site's list" : aside ? 'Use its own list again' : 'Enable none'}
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
      {layers && (
        <div class="ruled">
          <DecisionTable title="Resulting tags" none="No tag is listed or global." decisions={layers.tags} />
        </div>
      )}
    </Card>
  );
}
