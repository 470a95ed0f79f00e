import { useNavigate, useSearch } from '@tanstack/react-router';

type Values = Record<string, string | undefined>;

/** A page's filters, kept in its address. An empty value is left out. */
export function useAddressState(): [Values, (changes: Values) => void] {
  const values = useSearch({ strict: false }) as Values;
  const navigate = useNavigate();
  const change = (changes: Values): void => {
    const search = (present: object) =>
      Object.fromEntries(Object.entries({ ...present, ...changes }).filter(([, value]) => value));
    void navigate({ to: '.', search, replace: true, resetScroll: false });
  };
  return [values, change];
}
