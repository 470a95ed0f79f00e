import { useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { Failure } from '../../components/callout.tsx';
import { ConfirmButton } from '../../components/confirm.tsx';
import { api, refresh } from '../../lib/api.ts';

export function RemoveProject({ name }: { name: string }) {
  const navigate = useNavigate();
  const remove = useMutation({
    mutationFn: () => api('DELETE /projects/:name', { params: { name } }),
    onSuccess: () => navigate({ to: '/settings/projects' }).then(() => refresh([])),
  });
  return (
    <div className="space-y-3">
      <Failure error={remove.error} />
      <ConfirmButton
        className="text-bad"
        disabled={remove.isPending}
        question={`Remove ${name}?`}
        effect="Its tickets, with their transcripts, are deleted for good. The repository and its branches stay."
        action={`Remove ${name}`}
        onConfirm={() => remove.mutate()}
      >
        Remove project
      </ConfirmButton>
    </div>
  );
}
