import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export function PageTitle({ children }: { children: string }) {
  return <title>{`${children} · Slipway`}</title>;
}

interface PageProps {
  title: string;
  subtitle?: ReactNode;
  action?: ReactNode;
  /** For tables and graphs. */
  wide?: boolean;
  children: ReactNode;
}

export function Page({ title, subtitle, action, wide, children }: PageProps) {
  return (
    <div className={clsx('mx-auto w-full space-y-4 px-4 py-5 sm:py-8', wide ? 'max-w-7xl' : 'max-w-4xl')}>
      <PageTitle>{title}</PageTitle>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1.5 pb-1">
        <h1 className="min-w-0 text-xl font-semibold tracking-tight">{title}</h1>
        {action}
        {subtitle && <p className="w-full text-muted">{subtitle}</p>}
      </div>
      {children}
    </div>
  );
}

export function Panel({ title, about, children }: { title: string; about?: ReactNode; children: ReactNode }) {
  return (
    <section aria-label={title} className="card p-4 sm:p-5">
      <h2 className="text-[15px] font-semibold">{title}</h2>
      {about && <p className="mt-0.5 text-muted">{about}</p>}
      <div className="mt-4">{children}</div>
    </section>
  );
}

export function Empty({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children: ReactNode }) {
  return (
    <div className="mx-auto flex max-w-sm flex-col items-center gap-2 px-4 py-14 text-center">
      <Icon className="size-6 text-muted" strokeWidth={1.5} />
      <h2 className="font-semibold">{title}</h2>
      <div className="space-y-3 text-muted">{children}</div>
    </div>
  );
}
