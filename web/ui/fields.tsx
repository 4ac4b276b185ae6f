import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect } from 'preact/hooks';
import { useSought, valueOf } from '../editor/places';

interface Naming {
  readonly label: string;
  /** The field that it edits, so that a finding can lead to it. */
  readonly field?: string;
  readonly hideLabel?: boolean;
  readonly hint?: string;
}

interface Props<Value> extends Naming {
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

interface InputProps<Value> extends Props<Value | undefined> {
  readonly placeholder?: string;
}

/** `control` gets the attributes that tie it to its label and hint. */
function Field(
  props: Naming & { control: (ties: { id: string; 'aria-describedby'?: string }) => ComponentChildren },
): JSX.Element {
  const id = useId();
  const sought = useSought(valueOf(props.field ?? id));
  useLayoutEffect(() => {
    sought?.found();
    if (sought) document.getElementById(id)?.focus();
  });
  return (
    <div class="field">
      <label for={id} class={props.hideLabel ? 'unseen' : undefined}>
        {props.label}
      </label>
      {props.control({ id, 'aria-describedby': props.hint && `${id}-hint` })}
      {props.hint && (
        <p class="hint" id={`${id}-hint`}>
          {props.hint}
        </p>
      )}
    </div>
  );
}

/** An empty field is an absent one. */
export function TextField(props: InputProps<string> & { multiline?: boolean; maxLength?: number }): JSX.Element {
  const shared = {
    maxLength: props.maxLength,
    value: props.value ?? '',
    placeholder: props.placeholder,
    onInput: (event: { currentTarget: { value: string } }) => props.onChange(event.currentTarget.value || undefined),
  };
  return (
    <Field
      {...props}
      control={(ties) => (props.multiline ? <textarea {...ties} {...shared} /> : <input {...ties} {...shared} />)}
    />
  );
}

const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

/** Text that is no number stays a string, so that it is neither lost nor taken for an empty field. */
function numberIn(typed: string): number | string | undefined {
  const text = typed.trim();
  return NUMBER.test(text) && Number.isFinite(Number(text)) ? Number(text) : text || undefined;
}

export function NumberField(props: InputProps<number | string> & { word?: string }): JSX.Element {
  const { value, word } = props;
  // Text on its way to a number, such as "1.0", must not be written over.
  const show = (input: HTMLInputElement | null): void => {
    if (input && numberIn(input.value) !== value) input.value = String(value ?? '');
  };
  return (
    <Field
      {...props}
      control={(ties) => (
        <input
          {...ties}
          ref={show}
          autocomplete="off"
          placeholder={props.placeholder}
          aria-invalid={typeof value === 'string' && value !== word}
          onInput={(event) => props.onChange(numberIn(event.currentTarget.value))}
        />
      )}
    />
  );
}

export type Options<Value> = readonly (readonly [value: Value, name: string])[];

export function SelectField<Value>(props: Props<Value> & { options: Options<Value> }): JSX.Element {
  const { options, value, onChange } = props;
  return (
    <Field
      {...props}
      control={(ties) => (
        <select {...ties} onChange={(event) => onChange(options[event.currentTarget.selectedIndex]?.[0] as Value)}>
          {options.map(([each, name]) => (
            <option key={name} selected={each === value}>
              {name}
            </option>
          ))}
        </select>
      )}
    />
  );
}

export function Switch({ label, hint, value, onChange }: Props<boolean>): JSX.Element {
  const id = useId();
  return (
    <div class="setting">
      <div>
        <label for={id}>{label}</label>
        {hint && <p class="hint">{hint}</p>}
      </div>
      <input
        id={id}
        type="checkbox"
        role="switch"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </div>
  );
}

/** A few choices, all in sight. */
export function Choice<Value>(props: Props<Value> & { options: Options<Value> }): JSX.Element {
  const { label, hint, options, value, onChange } = props;
  const id = useId();
  return (
    <div class="setting">
      <div>
        <span id={id}>{label}</span>
        {hint && <p class="hint">{hint}</p>}
      </div>
      <div class="choice" role="radiogroup" aria-labelledby={id}>
        {options.map(([each, name]) => (
          <label key={String(each)}>
            <input type="radio" name={id} checked={each === value} onChange={() => onChange(each)} />
            {name}
          </label>
        ))}
      </div>
    </div>
  );
}
