import type { ReactNode } from 'react';
import { PageTitle } from '../../components/page.tsx';

/** The frame of the pages that need no sign-in. */
export function Entrance({ title, heading, children }: { title: string; heading: string; children: ReactNode }) {
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center gap-4 px-5 pt-6 pb-24 text-center">
      <PageTitle>{title}</PageTitle>
      <img src="/icon.svg" alt="" className="mx-auto size-10" />
      <h1 className="text-xl font-semibold tracking-tight">{heading}</h1>
      {children}
    </main>
  );
}
