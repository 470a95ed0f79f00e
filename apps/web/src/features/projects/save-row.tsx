import type { ReactNode } from 'react';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';

interface SaveRowProps {
  label: string;
  mutation: { isPending: boolean; isSuccess: boolean; error: unknown };
  children?: ReactNode;
}

export function SaveRow({ label, mutation, children }: SaveRowProps) {
  return (
    <>
      <Failure error={mutation.error} />
      <div className="flex flex-wrap items-center gap-2">
        <Button type="submit" disabled={mutation.isPending}>
          {label}
        </Button>
        {children}
        <span role="status" className="px-1 text-good">
          {mutation.isSuccess && 'Saved'}
        </span>
      </div>
    </>
  );
}
