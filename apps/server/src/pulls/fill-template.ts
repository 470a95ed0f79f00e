import { quote } from '@slipway/connectors/inert-markdown';
import { joinSections, splitSections, type Section } from '@slipway/contract/agent-text';

const withoutComments = (text: string): string => text.replace(/<!--[^]*?(-->|$)/g, '').trim();

/**
 * Puts what the agent wrote under each of the template's headings there, as a quotation. A part that it left out stays
 * as the template has it, for a person to fill in. `rest` is what belongs under none of them.
 */
export function fillTemplate(template: string, answer: string, budget: number): { filled: string; rest: string } {
  const parts = splitSections(template).map((section) => ({ section, written: [] as Section[] }));
  const rest: Section[] = [];
  let open: { level: number; written: Section[] } | undefined;
  for (const section of splitSections(answer)) {
    const part = parts.find((one) => section.name && one.section.name === section.name && one.written.length === 0);
    if (part) open = { level: section.level, written: part.written };
    else if (open && section.level <= open.level) open = undefined;
    (open?.written ?? rest).push(part ? { ...section, heading: '' } : section);
  }
  const share = Math.floor(budget / Math.max(parts.filter(({ written }) => written.length > 0).length, 1));
  const filled = parts.map(({ section, written }) => {
    const text = withoutComments(joinSections(written));
    return text ? { ...section, text: quote(text, Math.max(share, 200)) } : section;
  });
  return { filled: joinSections(filled), rest: joinSections(rest) };
}
