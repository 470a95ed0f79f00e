import { useAddressState } from '../lib/address-state.ts';
import { verbatim } from './form.tsx';

/** Keeps what is typed in the page's address, as `q`. */
export function SearchBox({ label, placeholder }: { label: string; placeholder: string }) {
  const [{ q }, change] = useAddressState();
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={placeholder}
      defaultValue={q}
      // The address changes a moment after a key press, so only another's change may overwrite the text.
      ref={(input) => {
        if (input && input !== document.activeElement) input.value = q ?? '';
      }}
      onChange={({ target }) => change({ q: target.value })}
      className="control w-auto grow basis-48 sm:mr-auto sm:max-w-72"
      {...verbatim}
    />
  );
}
