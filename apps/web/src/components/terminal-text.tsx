import Anser from 'anser';
import { clsx } from 'clsx';
import { memo, type CSSProperties } from 'react';

/** A progress bar redraws its line after a carriage return; a terminal ends up showing the last drawing. */
const lastDrawing = (line: string): string => line.split('\r').findLast(Boolean) ?? '';

export const TerminalText = memo(function TerminalText({ text }: { text: string }) {
  const spans = Anser.ansiToJson(text.split('\n').map(lastDrawing).join('\n'), { remove_empty: true });
  return spans.map(({ content, fg, bg, decorations }, index) => (
    <span
      key={index}
      style={
        { '--ansi': fg ? `rgb(${fg})` : undefined, background: bg ? `rgba(${bg}, 0.16)` : undefined } as CSSProperties
      }
      className={clsx({
        'ansi-color': fg,
        'text-muted': decorations.includes('dim'),
        'font-bold': decorations.includes('bold'),
        italic: decorations.includes('italic'),
        underline: decorations.includes('underline'),
      })}
    >
      {content}
    </span>
  ));
});
