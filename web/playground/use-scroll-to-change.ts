import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Brings the first piece that an edit changed into sight: it often lies below a screenful of blocks. */
export function useScrollToChange(segments: readonly { text: string }[]): RefObject<HTMLPreElement | null> {
  const text = useRef<HTMLPreElement>(null);
  const shown = useRef(segments);
  useLayoutEffect(() => {
    const changed = segments.findIndex((segment, at) => segment.text !== shown.current[at]?.text);
    shown.current = segments;
    const piece = text.current?.children[changed]?.getBoundingClientRect();
    const pane = text.current?.parentElement;
    if (!piece || !pane) return;
    // `scrollIntoView` would also move the page, away from the editor on a narrow screen.
    const { top, bottom, height } = pane.getBoundingClientRect();
    if (piece.top >= bottom || piece.bottom <= top) pane.scrollBy(0, piece.top - top - height / 3);
  }, [segments]);
  return text;
}
