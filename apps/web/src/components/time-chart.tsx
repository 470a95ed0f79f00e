import { useState, type KeyboardEvent, type PointerEvent } from 'react';
import { sum } from '../lib/sum.ts';
import { formatMoment } from './moment.tsx';

export interface Series {
  label: string;
  color: string;
  /** One for each time. */
  values: number[];
}

interface TimeChartProps {
  label: string;
  /** Oldest first. Each value stands from its time until the next, and the last until `end`. */
  times: number[];
  end: number;
  /** Stacked, the first at the bottom. */
  series: Series[];
  format: (value: number) => string;
}

export function Swatch({ color }: { color: string }) {
  return <span className="inline-block size-2 shrink-0 rounded-xs" style={{ background: color }} />;
}

export function TimeAxis({ from, to }: { from: number; to: number }) {
  return (
    <div aria-hidden className="flex justify-between pt-1 text-xs text-muted">
      <span>{formatMoment(from)}</span>
      <span className="max-sm:hidden">{formatMoment((from + to) / 2)}</span>
      <span>{formatMoment(to)}</span>
    </div>
  );
}

/** The next number above whose half is round too. */
function roundUp(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * ([1, 2, 3, 4, 6, 8].find((step) => step * unit >= value) ?? 10);
}

/** The pointer or the arrow keys pick the time whose values are written out. */
export function TimeChart({ label, times, end, series, format }: TimeChartProps) {
  const [picked, setPicked] = useState<number>();
  const [from = end] = times;
  const index = Math.min(picked ?? Infinity, times.length - 1);
  const heightsOf = (count: number) =>
    times.map((_, at) => sum(series.slice(0, count).map(({ values }) => values[at] ?? 0)));
  const top = roundUp(Math.max(1, ...heightsOf(series.length)));
  const x = (time: number): number => (100 * (time - from)) / (end - from);
  const outline = (count: number): string[] =>
    heightsOf(count).flatMap((height, at) =>
      [times[at] ?? end, times[at + 1] ?? end].map((time) => `${x(time)},${100 - (100 * height) / top}`),
    );
  const time = times[index] ?? end;
  const reading = series.map(({ label, color, values }) => ({ label, color, value: format(values[index] ?? 0) }));

  function point({ clientX, currentTarget }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    setPicked(
      Math.max(
        0,
        times.findLastIndex((one) => x(one) <= (100 * (clientX - left)) / width),
      ),
    );
  }
  function step(event: KeyboardEvent): void {
    const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: times.length - 1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    setPicked(Math.max(0, next));
  }

  return (
    <div className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-2">
      <div aria-hidden className="col-span-2 mb-3 flex flex-wrap gap-x-4 gap-y-0.5 text-xs tabular-nums">
        <span className="text-muted">{formatMoment(time)}</span>
        {reading.toReversed().map(({ label, color, value }) => (
          <span key={label} className="flex items-center gap-1.5">
            <Swatch color={color} /> {label} <span className="font-medium">{value}</span>
          </span>
        ))}
      </div>
      <div
        aria-hidden
        className="-my-2 flex flex-col justify-between text-right text-xs whitespace-nowrap text-muted tabular-nums"
      >
        {[top, top / 2, 0].map((value) => (
          <span key={value}>{format(value)}</span>
        ))}
      </div>
      <div
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-valuemin={0}
        aria-valuemax={times.length - 1}
        aria-valuenow={index}
        aria-valuetext={`${formatMoment(time)}: ${reading.map(({ label, value }) => `${label} ${value}`).join(', ')}`}
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={() => setPicked(undefined)}
        onBlur={() => setPicked(undefined)}
        onKeyDown={step}
      >
        <svg
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          className="h-32 w-full overflow-visible *:[vector-effect:non-scaling-stroke]"
        >
          <path d="M0,0H100M0,50H100M0,100H100" className="stroke-line" />
          {series.map(({ label, color }, below) => (
            <polygon
              key={label}
              points={[...outline(below + 1), ...outline(below).reverse()].join(' ')}
              fill={color}
              opacity={0.7}
            />
          ))}
          {picked !== undefined && (
            <path d={`M${x((time + (times[index + 1] ?? end)) / 2)},0V100`} className="stroke-ink" />
          )}
        </svg>
      </div>
      <div className="col-start-2">
        <TimeAxis from={from} to={end} />
      </div>
    </div>
  );
}
