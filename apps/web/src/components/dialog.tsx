import { X } from 'lucide-react';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { Button } from './button.tsx';

interface DialogProps {
  title: string;
  /** Leaves out the heading and the padding. */
  bare?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open while it is mounted. The element marked `data-autofocus` gets the focus. */
export function Dialog({ title, bare, onClose, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    // Closing before removal hands the focus back to where it was.
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      aria-label={title}
      closedby={bare ? 'any' : 'closerequest'}
      // `close` comes a task after Escape, and so after a key that is meant to open the next dialog.
      onCancel={(event) => event.target === event.currentTarget && onClose()}
      onClose={(event) => event.currentTarget.open || onClose()}
      className="card mx-auto mt-4 max-h-[calc(100dvh-2rem)] w-160 max-w-[calc(100vw-1.5rem)] rounded-xl text-ink shadow-2xl backdrop:bg-[#0007] sm:mt-[12vh] sm:max-h-[84vh]"
    >
      {!bare && (
        <div className="flex items-center justify-between pt-3 pr-3 pl-5">
          <h2 className="text-[15px] font-semibold">{title}</h2>
          <Button variant="quiet" aria-label="Close" onClick={onClose}>
            <X />
          </Button>
        </div>
      )}
      <div className={bare ? undefined : 'px-5 pt-2 pb-5'}>{children}</div>
    </dialog>
  );
}
