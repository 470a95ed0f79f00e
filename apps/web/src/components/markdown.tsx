import { countOf } from '@slipway/contract/number-text';
import { memo, useState } from 'react';
import { Button } from './button.tsx';
import { RenderedMarkdown } from './rendered-markdown.tsx';

/** Parsing more than this at once would freeze the page. */
const MARKDOWN_CHARACTERS = 30_000;

export const Markdown = memo(function Markdown({ text }: { text: string }) {
  const [shown, setShown] = useState(MARKDOWN_CHARACTERS);
  const plain = <p className="whitespace-pre-wrap">{text.slice(0, shown)}</p>;
  return (
    <div className="markdown">
      {text.length > MARKDOWN_CHARACTERS ? plain : <RenderedMarkdown text={text} />}
      {text.length > shown && (
        <Button onClick={() => setShown(shown * 4)}>Show more ({countOf(text.length - shown, 'character')})</Button>
      )}
    </div>
  );
});
