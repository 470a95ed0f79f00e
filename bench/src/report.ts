export interface Figure {
  name: string;
  unit: 'ms' | 'MB' | '/s' | '';
  value: number;
  /** Measured in the same run. */
  baseline: { name: string; value: number };
  /** Bounds on value / baseline. A figure without `atMost` or `atLeast` is only reported. */
  atMost?: number;
  atLeast?: number;
  aim?: number;
}

const MISSED = 'MISSED';

const rounded = (value: number): string => (value >= 100 ? Math.round(value).toString() : value.toPrecision(3));

function verdictOf({ atMost, atLeast, aim }: Figure, ratio: number): string {
  const bound = atMost ?? atLeast;
  if (bound === undefined) return '';
  const meets = (limit: number): boolean => (atMost === undefined ? ratio >= limit : ratio <= limit);
  const must = `${atMost === undefined ? 'at least' : 'at most'} ${rounded(bound)}: ${meets(bound) ? 'met' : MISSED}`;
  return aim === undefined ? must : `${must}; aim ${rounded(aim)}: ${meets(aim) ? 'met' : 'missed'}`;
}

/** Prints one benchmark's figures as a Markdown table, each beside its baseline. A missed goal fails the run. */
export class Report {
  constructor(name: string) {
    console.log(`\n## ${name}\n\n| Figure | Slipway | Baseline | Ratio | Goal |\n| --- | --- | --- | --- | --- |`);
  }

  figure(figure: Figure): void {
    const { name, unit, value, baseline } = figure;
    const ratio = value / baseline.value;
    const cells = [
      name,
      `${rounded(value)} ${unit}`,
      `${rounded(baseline.value)} ${unit} (${baseline.name})`,
      rounded(ratio),
    ];
    const verdict = verdictOf(figure, ratio);
    if (verdict.includes(MISSED)) process.exitCode = 1;
    console.log(`| ${cells.join(' | ')} | ${verdict} |`);
  }

  /** A part of a figure, which has no baseline of its own. */
  detail(name: string, text: string): void {
    console.log(`| ${name} | ${text} | | | |`);
  }
}
