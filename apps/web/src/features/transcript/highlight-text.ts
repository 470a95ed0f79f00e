const HIGHLIGHT = 'match';
const MOST_MARKS = 500;

/** Marks a text wherever it shows under `root`, without changing the elements. Returns what removes the marks. */
export function highlightText(root: Element, text: string): () => void {
  const pattern = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi');
  const marks = new Highlight();
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const { index, 0: found } of (node.nodeValue ?? '').matchAll(pattern)) {
      if (marks.size === MOST_MARKS) break;
      marks.add(
        new StaticRange({
          startContainer: node,
          startOffset: index,
          endContainer: node,
          endOffset: index + found.length,
        }),
      );
    }
  }
  CSS.highlights.set(HIGHLIGHT, marks);
  return () => CSS.highlights.delete(HIGHLIGHT);
}
