import { spellKeys } from '../lib/commands.ts';
import { useCan } from '../lib/session.tsx';
import { MODIFIER_KEY } from '../lib/shortcuts.ts';
import { useSections } from './sections.ts';

export function ShortcutList() {
  const sections = useSections();
  const isMember = useCan('member');
  const groups: Record<string, Record<string, string>> = {
    Anywhere: {
      ...(isMember && { 'New ticket': 'C' }),
      'Search tickets and commands': `${MODIFIER_KEY} K`,
      'Submit a form': `${MODIFIER_KEY} Enter`,
      ...Object.fromEntries(sections.flatMap(({ label, keys }) => (keys ? [[label, spellKeys(keys)]] : []))),
      'This list': '?',
    },
    Board: {
      'Move between cards': 'H J K L, or arrows',
      'Open a card': 'Enter',
      Search: '/',
      'Board or list': 'V',
      ...(isMember && { 'Select a card': 'X', Assign: 'A', 'Select none': 'Esc' }),
    },
    'Needs you': { 'Move between items': 'J K', ...(isMember && { Answer: 'R' }) },
    Ticket: {
      'Conversation, changes, evidence': '1 2 3',
      'Next and previous ticket': 'N P',
      'Next and previous file': 'J K',
      'Search the conversation': '/',
      ...(isMember && { Reply: 'R', Assign: 'A' }),
    },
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
