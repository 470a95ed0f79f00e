import { clsx } from 'clsx';
import type { ComponentProps } from 'react';

const variants = {
  primary: 'bg-action text-white enabled:hover:brightness-110',
  secondary: 'border border-line-strong bg-surface hover:bg-inset',
  quiet: 'text-muted hover:bg-inset hover:text-ink',
};
type Variant = keyof typeof variants;

export const buttonClass = (variant: Variant = 'secondary'): string =>
  clsx(
    'inline-flex h-8 shrink-0 items-center justify-center gap-1.5 rounded-md px-2.5 font-medium whitespace-nowrap',
    'focus-visible:outline-offset-1 disabled:opacity-60',
    variants[variant],
  );

export function Button({ variant, className, ...props }: ComponentProps<'button'> & { variant?: Variant }) {
  return <button type="button" className={clsx(buttonClass(variant), className)} {...props} />;
}

/** A hint for sighted keyboard users. Controls state their keys with `aria-keyshortcuts`. */
export function Kbd({ children }: { children: string }) {
  return (
    <kbd aria-hidden className="rounded border border-current/30 px-1 font-sans text-[11px] leading-4 max-md:hidden">
      {children}
    </kbd>
  );
}
