import { type RefObject, useEffect, useRef, useState } from "react";
import { useSize } from "../ui/use-size";
import { clamp, HEADER_HEIGHT, type ScrollRange, scrollRange } from "./geometry";

export interface Viewport extends ScrollRange {
  /** In the rows' own pixels. */
  readonly top: number;
  readonly left: number;
  readonly width: number;
  /** Without the header. */
  readonly height: number;
  scrollTo(top: number, left?: number): void;
  onScroll(): void;
}

/**
 * The part of the rows that is in view. Where the scroll bar is shorter than the rows, one of its pixels is many of
 * theirs. So the true position is kept here: the wheel and the keys move it exactly, and the scroll bar follows.
 */
export function useViewport(scroller: RefObject<HTMLElement | null>, rows: number): Viewport {
  const box = useSize(scroller);
  const size = { width: box.width, height: Math.max(0, box.height - HEADER_HEIGHT) };
  const [position, setPosition] = useState({ top: 0, left: 0 });
  const latest = useRef({ top: 0, bar: 0 });
  const { extent, farthest, scale } = scrollRange(rows, size.height);

  function scrollTo(wanted: number, left?: number): void {
    const element = scroller.current;
    if (!element) return;
    const top = clamp(wanted, 0, farthest);
    element.scrollTo({ top: top / scale, left });
    latest.current = { top, bar: element.scrollTop };
    setPosition({ top, left: element.scrollLeft });
  }

  function onScroll(): void {
    const element = scroller.current;
    if (!element) return;
    const bar = element.scrollTop;
    if (bar !== latest.current.bar) {
      const atEnd = bar + element.clientHeight >= element.scrollHeight - 1;
      latest.current = { top: atEnd ? farthest : bar * scale, bar };
    }
    setPosition({ top: latest.current.top, left: element.scrollLeft });
  }

  // React's own wheel listeners are passive, and cannot stop the browser from scrolling.
  useEffect(() => {
    const element = scroller.current;
    if (!element || scale === 1) return;
    const onWheel = (event: WheelEvent): void => {
      if (event.ctrlKey || event.shiftKey) return;
      event.preventDefault();
      scrollTo(latest.current.top + event.deltaY, element.scrollLeft + event.deltaX);
    };
    element.addEventListener("wheel", onWheel, { passive: false });
    return () => element.removeEventListener("wheel", onWheel);
  });

  const top = clamp(position.top, 0, farthest);
  return { ...size, extent, farthest, scale, top, left: position.left, scrollTo, onScroll };
}
