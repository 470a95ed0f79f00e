import { queryOptions, useMutation } from '@tanstack/react-query';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { api } from '../../lib/api.ts';

const PAGE_KEY = 'page-before-oidc';

export const methodsQuery = queryOptions({ queryKey: ['sign-in-methods'], queryFn: () => api('GET /sign-in-methods') });

export const pageBeforeOidc = (): string => sessionStorage.getItem(PAGE_KEY) ?? '/';

export function OidcButton({ provider }: { provider: string }) {
  const start = useMutation({
    mutationFn: () => api('POST /session/oidc/start'),
    onSuccess: ({ url }) => {
      sessionStorage.setItem(PAGE_KEY, /^\/(sign-in|invitation|\/)/.test(location.pathname) ? '/' : location.pathname);
      location.assign(url);
    },
  });
  return (
    <>
      <Failure error={start.error} />
      <Button disabled={start.isPending} onClick={() => start.mutate()}>
        <span className="truncate">Continue with {provider}</span>
      </Button>
    </>
  );
}
