import { useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { ArrowRight, FolderGit2 } from 'lucide-react';
import { useState } from 'react';
import { Chooser, type Choice } from '../components/chooser.tsx';
import { projectsQuery } from '../features/projects/api/get-projects.ts';
import { foundTicketsQuery } from '../features/tickets/api/list-tickets.ts';
import { StateIcon } from '../features/tickets/state-icon.tsx';
import { presentCommands, spellKeys } from '../lib/commands.ts';
import { useSettled } from '../lib/use-settled.ts';

export function Palette({ onClose }: { onClose: () => void }) {
  const navigate = useNavigate();
  const [commands] = useState(presentCommands);
  const [search, setSearch] = useState('');
  const { data: projects = [] } = useQuery(projectsQuery);
  const { data: tickets } = useQuery(foundTicketsQuery(useSettled(search.trim())));

  const open = (key: string) => () => void navigate({ to: '/tickets/$key', params: { key } });
  const typedKey = search.trim().toUpperCase();
  // SHOP-1 is also part of SHOP-10, which is newer.
  const exact = /^\w+-\d+$/.test(typedKey)
    ? [{ icon: <ArrowRight />, label: `Open ${typedKey}`, run: open(typedKey) }]
    : [];
  const choices: Choice[] = [
    ...exact,
    ...commands.map(({ label, keys, run }) => ({
      icon: <ArrowRight />,
      label,
      hint: keys && spellKeys(keys),
      run,
    })),
    ...projects.map(({ name }) => ({
      icon: <FolderGit2 />,
      label: `Tickets of ${name}`,
      run: () => void navigate({ to: '/', search: { project: name } }),
    })),
    ...(tickets?.items ?? []).map(({ key, title, state, externalKey }) => ({
      icon: <StateIcon state={state} />,
      label: [key, title, externalKey].filter(Boolean).join(' '),
      run: open(key),
    })),
  ];
  const placeholder = 'A command, a page, or a ticket by its title or key…';
  return <Chooser title="Search" {...{ placeholder, search, choices, onClose }} onSearch={setSearch} />;
}
