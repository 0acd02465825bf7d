import type { RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

/** A ref for an element, and that element's inner size in pixels. */
export function useSize<Box extends Element>(): [RefObject<Box | null>, { width: number; height: number }] {
  const box = useRef<Box>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useEffect(() => {
    const element = box.current as Box;
    const observer = new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [box, size];
}
