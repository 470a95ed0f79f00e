import { useQuery } from '@tanstack/react-query';
import { useNavigate, type NavigateOptions } from '@tanstack/react-router';
import { Command } from 'cmdk';
import { ArrowRight, FolderGit2, Keyboard, Plus, Moon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Dialog } from '../components/dialog.tsx';
import { projectsQuery } from '../features/projects/api/get-projects.ts';
import { recentTicketsQuery } from '../features/tickets/api/get-recent-tickets.ts';
import { StateIcon } from '../features/tickets/state-icon.tsx';
import { useCan } from '../lib/session.tsx';
import { switchTheme } from '../lib/theme.ts';
import { useSections } from './sections.ts';

interface PaletteProps {
  onClose: () => void;
  onOpen: (dialog: 'new-ticket' | 'shortcuts') => void;
}

export default function Palette({ onClose, onOpen }: PaletteProps) {
  const navigate = useNavigate();
  const { data: projects = [] } = useQuery(projectsQuery);
  const { data: tickets } = useQuery(recentTicketsQuery);
  const sections = useSections();
  const [search, setSearch] = useState('');

  const go = (options: NavigateOptions) => () => void navigate(options);
  const openTicket = (key: string) => go({ to: '/tickets/$key', params: { key } });
  const choices: [icon: ReactNode, label: string, run: () => void][] = [];
  if (useCan('member')) choices.push([<Plus />, 'New ticket', () => onOpen('new-ticket')]);
  for (const { label, to } of sections) choices.push([<ArrowRight />, label, () => void navigate({ to })]);
  choices.push(
    [<Moon />, 'Switch theme', switchTheme],
    [<Keyboard />, 'Keyboard shortcuts', () => onOpen('shortcuts')],
  );
  for (const { name } of projects) {
    choices.push([<FolderGit2 />, `Project ${name}`, go({ to: '/settings/projects/$name', params: { name } })]);
  }
  for (const { key, title, state } of tickets?.items ?? []) {
    choices.push([<StateIcon state={state} />, `${key} ${title}`, openTicket(key)]);
  }
  // An older ticket is not in the list, but its key leads to it.
  const typedKey = search.trim().toUpperCase();
  if (/^\w+-\d+$/.test(typedKey) && !tickets?.items.some(({ key }) => key === typedKey)) {
    choices.push([<ArrowRight />, `Open ${typedKey}`, openTicket(typedKey)]);
  }

  return (
    <Dialog bare title="Go to" onClose={onClose}>
      <Command label="Go to">
        <Command.Input
          data-autofocus
          value={search}
          onValueChange={setSearch}
          placeholder="A recent ticket, a ticket's key, a project or a page…"
          className="h-12 w-full border-b px-4 text-base outline-none placeholder:text-muted"
        />
        <Command.List className="max-h-96 scroll-p-1.5 overflow-y-auto p-1.5">
          <Command.Empty className="p-6 text-center text-muted">Nothing matches. Try a ticket's key.</Command.Empty>
          {choices.map(([icon, label, run]) => (
            <Command.Item
              key={label}
              value={label}
              onSelect={() => {
                onClose();
                run();
              }}
              className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 text-muted aria-selected:bg-inset"
            >
              {icon}
              <span className="truncate text-ink">{label}</span>
            </Command.Item>
          ))}
        </Command.List>
      </Command>
    </Dialog>
  );
}
