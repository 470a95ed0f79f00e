import { messageOf } from '@slipway/contract/errors';
import { useMutation } from '@tanstack/react-query';
import { Bell, BellOff } from 'lucide-react';
import { Button } from '../../components/button.tsx';
import { canNotify, setNotifications, useNotificationsOn } from './notifications.ts';

export function NotificationSwitch() {
  const isOn = useNotificationsOn();
  const change = useMutation({ mutationFn: setNotifications });
  if (!canNotify) return null;
  return (
    <div className="flex max-w-64 flex-col items-end gap-1">
      <Button onClick={() => change.mutate(!isOn)}>
        {isOn ? <BellOff /> : <Bell />} {isOn ? 'Stop notifying' : 'Notify me'}
      </Button>
      {change.error && (
        <p role="alert" className="text-xs text-bad">
          {messageOf(change.error)}
        </p>
      )}
    </div>
  );
}
