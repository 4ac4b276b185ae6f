/** For when the element that had the focus is gone: the next Tab then goes on from the top of the screen's content. */
export function focusScreen(): void {
  const target = document.querySelector<HTMLElement>('main h1') ?? document.querySelector('main');
  target?.setAttribute('tabindex', '-1');
  target?.focus({ preventScroll: true });
}

export function isFocusLost(): boolean {
  return document.activeElement === document.body || !!document.activeElement?.matches(':disabled');
}
