import { useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Confirm } from '../../components/confirm.tsx';
import { api, refresh } from '../../lib/api.ts';

export function RemoveProject({ name }: { name: string }) {
  const [isAsking, setIsAsking] = useState(false);
  const navigate = useNavigate();
  const remove = useMutation({
    mutationFn: () => api('DELETE /projects/:name', { params: { name } }),
    onSuccess: () => navigate({ to: '/settings/projects' }).then(() => refresh([])),
  });
  return (
    <div className="space-y-3">
      <Failure error={remove.error} />
      <Button className="text-bad" disabled={remove.isPending} onClick={() => setIsAsking(true)}>
        Remove project
      </Button>
      {isAsking && (
        <Confirm
          title={`Remove ${name}?`}
          action={`Remove ${name}`}
          onConfirm={() => remove.mutate()}
          onClose={() => setIsAsking(false)}
        >
          Its tickets, with their transcripts, are deleted for good. The repository and its branches stay.
        </Confirm>
      )}
    </div>
  );
}
