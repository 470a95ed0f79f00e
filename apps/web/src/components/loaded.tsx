import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { Failure } from './callout.tsx';

/** Fades in late, so that a quick read shows no flicker. */
export function Loading() {
  return (
    <div role="status" className="flex justify-center p-6 text-muted transition-opacity delay-300 starting:opacity-0">
      <LoaderCircle className="motion-safe:animate-spin" />
      <span className="sr-only">Loading</span>
    </div>
  );
}

export function ReadFailure({ error, onRetry }: { error: unknown; onRetry: () => unknown }) {
  return (
    <div className="mx-auto w-full max-w-xl p-3">
      <Failure error={error}>
        <Button onClick={() => void onRetry()}>Try again</Button>
      </Failure>
    </div>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: unknown; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** Data that was read before stays on screen when a later read fails. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ReadFailure error={query.error} onRetry={query.refetch} /> : <Loading />;
}
