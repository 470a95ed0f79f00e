import { useQuery } from '@tanstack/react-query';
import { Link, Outlet, useNavigate } from '@tanstack/react-router';
import { LogOut, Plus, Search, Moon, WifiOff } from 'lucide-react';
import { useState } from 'react';
import { Button, Kbd } from '../components/button.tsx';
import { Failure } from '../components/callout.tsx';
import { Dialog } from '../components/dialog.tsx';
import { Loaded } from '../components/loaded.tsx';
import { useSignOut } from '../features/auth/session.ts';
import { SignedOut } from '../features/auth/signed-out.tsx';
import { useInboxNotifications } from '../features/inbox/use-inbox-notifications.ts';
import { useCommands, type Command } from '../lib/commands.ts';
import { sessionQuery, useCan } from '../lib/session.tsx';
import { MODIFIER_KEY, useShortcuts } from '../lib/shortcuts.ts';
import { switchTheme } from '../lib/theme.ts';
import { MainNavigation, SettingsFrame } from './navigation.tsx';
import { NewTicketDialog } from './new-ticket-dialog.tsx';
import { Palette } from './palette.tsx';
import { useSections } from './sections.ts';
import { ShortcutList } from './shortcut-list.tsx';
import { useLiveUpdates } from './use-live-updates.ts';

type DialogName = 'new-ticket' | 'palette' | 'shortcuts';

function SignedIn({ user }: { user: string }) {
  const isConnected = useLiveUpdates();
  const signOut = useSignOut();
  const navigate = useNavigate();
  const sections = useSections();
  const canFile = useCan('member');
  const [dialog, setDialog] = useState<DialogName>();
  const close = (): void => setDialog(undefined);
  useShortcuts({ '$mod+k': () => setDialog('palette') });
  const commands: Command[] = [
    ...(canFile ? [{ label: 'New ticket', keys: 'c', run: () => setDialog('new-ticket') }] : []),
    ...sections.map(({ label, keys, to }) => ({ label: `Go to ${label}`, keys, run: () => void navigate({ to }) })),
    { label: 'Switch theme', run: switchTheme },
    { label: 'Sign out', run: () => signOut.mutate() },
    { label: 'Keyboard shortcuts', keys: 'Shift+?', run: () => setDialog('shortcuts') },
  ];
  useCommands(commands.map((command) => ({ ...command, isGeneral: true })));
  useInboxNotifications();

  return (
    <div className="flex h-dvh flex-col">
      <header className="flex h-12 shrink-0 items-center border-b bg-surface px-2 sm:gap-1 sm:px-3">
        <Link
          to="/"
          className="mr-3 ml-1 flex shrink-0 items-center gap-2 text-[15px] font-semibold tracking-tight max-sm:hidden"
        >
          <img src="/icon.svg" alt="" className="size-5.5" />
          Slipway
        </Link>
        <MainNavigation onSignOut={() => signOut.mutate()} />
        <Button variant="quiet" onClick={() => setDialog('palette')}>
          <Search /> <span className="max-xl:sr-only">Search</span> <Kbd>{`${MODIFIER_KEY} K`}</Kbd>
        </Button>
        <Button variant="quiet" aria-label="Switch theme" title="Switch theme" onClick={switchTheme}>
          <Moon />
        </Button>
        <Button
          variant="quiet"
          aria-label="Sign out"
          className="max-sm:hidden"
          title={`Sign out (${user})`}
          onClick={() => signOut.mutate()}
        >
          <LogOut />
        </Button>
        {canFile && (
          <Button className="ml-1" aria-keyshortcuts="c" onClick={() => setDialog('new-ticket')}>
            <Plus /> <span className="max-sm:sr-only">New ticket</span> <Kbd>C</Kbd>
          </Button>
        )}
      </header>
      {!isConnected && (
        <p role="status" className="flex items-center justify-center gap-2 border-b bg-amber/12 px-3 py-1.5 text-warn">
          <WifiOff /> Slipway does not answer, so this page may be out of date. Reconnecting…
        </p>
      )}
      <Failure error={signOut.error} />
      <main className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">
        <SettingsFrame>
          <Outlet />
        </SettingsFrame>
      </main>
      {dialog === 'new-ticket' && <NewTicketDialog onClose={close} />}
      {dialog === 'shortcuts' && (
        <Dialog title="Keyboard shortcuts" onClose={close}>
          <ShortcutList />
        </Dialog>
      )}
      {dialog === 'palette' && <Palette onClose={close} />}
    </div>
  );
}

export function Shell() {
  return (
    <Loaded query={useQuery(sessionQuery)}>
      {(session) => (session ? <SignedIn user={session.user} /> : <SignedOut />)}
    </Loaded>
  );
}
