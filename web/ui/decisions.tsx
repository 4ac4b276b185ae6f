import type { JSX } from 'preact';

export interface Decision {
  readonly name: string;
  readonly href?: string;
  readonly applied: boolean;
  readonly reason: string;
}

export function DecisionTable(props: { title: string; none?: string; decisions: readonly Decision[] }): JSX.Element {
  const { title, none, decisions } = props;
  return (
    <section class="stack tight">
      <h3>{title}</h3>
      {decisions.length === 0 ? (
        <p class="muted">{none}</p>
      ) : (
        <table class="decisions" aria-label={title}>
          <tbody>
            {decisions.map(({ name, href, applied, reason }) => (
              <tr>
                <td class={applied ? 'yes' : 'muted'}>{applied ? '✓ Applied' : '– Left out'}</td>
                <th scope="row">{href ? <a href={href}>{name}</a> : name}</th>
                <td>{reason}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
