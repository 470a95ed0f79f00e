import { useCan } from '../lib/session.tsx';
import { MODIFIER_KEY } from '../lib/shortcuts.ts';
import { useSections } from './sections.ts';

export function ShortcutList() {
  const sections = useSections();
  const isMember = useCan('member');
  const groups: Record<string, Record<string, string>> = {
    Anywhere: {
      ...(isMember && { 'New ticket': 'C' }),
      'Go to a ticket or page': `${MODIFIER_KEY} K`,
      'Submit a form': `${MODIFIER_KEY} Enter`,
      ...Object.fromEntries(
        sections.flatMap(({ label, keys }) => (keys ? [[label, keys.toUpperCase().replace(' ', ' then ')]] : [])),
      ),
      'This list': '?',
    },
    Board: { 'Move between cards': 'H J K L, or arrows', 'Open a card': 'Enter' },
    Ticket: { Conversation: '1', Changes: '2', 'Next and previous file': 'J K', ...(isMember && { Reply: 'R' }) },
  };

  return (
    <div className="gap-10 sm:columns-2">
      {Object.entries(groups).map(([group, shortcuts]) => (
        <section key={group} className="break-inside-avoid pb-3">
          <h3 className="py-1 text-xs font-medium text-muted">{group}</h3>
          <dl>
            {Object.entries(shortcuts).map(([action, keys]) => (
              <div key={action} className="flex justify-between py-1">
                <dt>{action}</dt>
                <dd className="inline-code">{keys}</dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </div>
  );
}
