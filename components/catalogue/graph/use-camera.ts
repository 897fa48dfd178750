import { select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { type RefObject, useCallback, useEffect, useRef, useState } from "react";
import { useSize } from "../../ui/use-size";
import type { Point } from "./layout";

const MARGIN = { x: 90, y: 40 };
const CLOSEST_FIT = 1.8;

export interface Camera {
  readonly transform: ZoomTransform;
  readonly width: number;
  readonly height: number;
  showAll(): void;
  zoomBy(factor: number): void;
  panBy(x: number, y: number): void;
}

/** Pans and zooms a frame by mouse and touch. It starts out, and starts again for new points, showing them all. */
export function useCamera(frame: RefObject<HTMLDivElement | null>, points: ReadonlyMap<string, Point>): Camera {
  const [transform, setTransform] = useState(zoomIdentity);
  const size = useSize(frame);
  const [behaviour] = useState(() =>
    zoom<HTMLDivElement, unknown>()
      .scaleExtent([0.01, 6])
      .clickDistance(4)
      .on("zoom", (event: D3ZoomEvent<HTMLDivElement, unknown>) => setTransform(event.transform)),
  );
  const selection = useCallback(() => select(frame.current as HTMLDivElement), [frame]);

  useEffect(() => {
    selection().call(behaviour).on("dblclick.zoom", null);
  }, [behaviour, selection]);

  const lastFit = useRef<ZoomTransform>(undefined);
  const showAll = useCallback(() => {
    const { clientWidth: width = 0, clientHeight: height = 0 } = frame.current ?? {};
    const [across, down] = [extent(points, "x"), extent(points, "y")];
    const scale = Math.min(CLOSEST_FIT, (width - 2 * MARGIN.x) / across.span, (height - 2 * MARGIN.y) / down.span);
    const fitted = zoomIdentity
      .translate(width / 2, height / 2)
      .scale(Math.max(0.01, scale))
      .translate(-across.middle, -down.middle);
    behaviour.transform(selection(), fitted);
    lastFit.current = fitted;
  }, [behaviour, selection, frame, points]);
  useEffect(showAll, [showAll]);
  // Until it has been moved, the view follows the frame, which a profile opening beside it makes narrower.
  useEffect(() => {
    if (size.width * size.height > 0 && frame.current && zoomTransform(frame.current) === lastFit.current) showAll();
  }, [size.width, size.height, frame, showAll]);

  return {
    transform,
    ...size,
    showAll,
    zoomBy: (factor) => behaviour.scaleBy(selection(), factor),
    panBy: (x, y) => behaviour.translateBy(selection(), x / transform.k, y / transform.k),
  };
}

function extent(points: ReadonlyMap<string, Point>, axis: keyof Point): { middle: number; span: number } {
  let [least, greatest] = [0, 0];
  for (const point of points.values())
    [least, greatest] = [Math.min(least, point[axis]), Math.max(greatest, point[axis])];
  return { middle: (least + greatest) / 2, span: Math.max(1, greatest - least) };
}
