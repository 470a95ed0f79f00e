import { Link, useLocation } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { Menu } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Button, buttonClass } from '../components/button.tsx';
import { InboxCount } from './inbox-count.tsx';
import { isInSettings, useSections, type Section } from './sections.ts';

/** On a phone these stay in the bar, and the others go in a menu. */
const AT_HAND = ['/', '/inbox'];

function SectionLink({ section: { to, label }, className }: { section: Section; className?: string }) {
  return (
    <Link
      to={to}
      activeOptions={{ includeSearch: false }}
      className={clsx(buttonClass('quiet'), 'aria-[current]:bg-ink/6 aria-[current]:text-ink', className)}
    >
      {label}
      {to === '/inbox' && <InboxCount />}
    </Link>
  );
}

export function MainNavigation({ onSignOut }: { onSignOut: () => void }) {
  const sections = useSections().filter(({ to }) => !isInSettings(to));
  const others = sections.filter(({ to }) => !AT_HAND.includes(to));
  const menu = useRef<HTMLDivElement>(null);
  return (
    <nav aria-label="Main" className="mr-auto flex gap-0.5">
      <Button variant="quiet" aria-label="More pages" popoverTarget="more-pages" className="lg:hidden">
        <Menu />
      </Button>
      <div
        ref={menu}
        id="more-pages"
        popover="auto"
        onClick={() => menu.current?.hidePopover()}
        className="card top-12 left-2 w-56 flex-col p-1.5 shadow-xl open:flex"
      >
        {others.map((section) => (
          <SectionLink key={section.to} section={section} className="h-11 justify-start" />
        ))}
        <Button variant="quiet" className="h-11 justify-start sm:hidden" onClick={onSignOut}>
          Sign out
        </Button>
      </div>
      {sections.map((section) => (
        <SectionLink key={section.to} section={section} className={others.includes(section) ? 'max-lg:hidden' : ''} />
      ))}
    </nav>
  );
}

/** Puts the list of settings pages beside each of them. */
export function SettingsFrame({ children }: { children: ReactNode }) {
  const sections = useSections().filter(({ to }) => isInSettings(to));
  if (!useLocation({ select: ({ pathname }) => isInSettings(pathname) })) return children;
  return (
    <div className="mx-auto flex w-full max-w-6xl items-start max-md:flex-col">
      <nav
        aria-label="Settings"
        className="flex shrink-0 gap-0.5 px-3 pt-3 max-md:flex-wrap md:sticky md:top-0 md:w-48 md:flex-col md:pt-8"
      >
        {sections.map((section) => (
          <SectionLink key={section.to} section={section} className="justify-start" />
        ))}
      </nav>
      <div className="w-full min-w-0 flex-1">{children}</div>
    </div>
  );
}
