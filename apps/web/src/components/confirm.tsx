import { useState, type ComponentProps, type ReactNode } from 'react';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';

interface ConfirmProps {
  title: string;
  /** The label of the button that goes ahead. */
  action: string;
  onConfirm: () => void;
  onClose: () => void;
  children: ReactNode;
}

export function Confirm({ title, action, onConfirm, onClose, children }: ConfirmProps) {
  const confirm = (): void => {
    onClose();
    onConfirm();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <p className="text-muted">{children}</p>
      <div className="mt-4 flex justify-end gap-2">
        <Button data-autofocus onClick={onClose}>
          Go back
        </Button>
        <Button variant="primary" onClick={confirm}>
          {action}
        </Button>
      </div>
    </Dialog>
  );
}

interface ConfirmButtonProps extends ComponentProps<typeof Button>, Pick<ConfirmProps, 'action' | 'onConfirm'> {
  question: string;
  /** What going ahead does. */
  effect: ReactNode;
}

/** A button that asks before it acts. */
export function ConfirmButton({ question, effect, action, onConfirm, ...button }: ConfirmButtonProps) {
  const [isAsking, setIsAsking] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setIsAsking(true)} />
      {isAsking && (
        <Confirm title={question} action={action} onConfirm={onConfirm} onClose={() => setIsAsking(false)}>
          {effect}
        </Confirm>
      )}
    </>
  );
}
