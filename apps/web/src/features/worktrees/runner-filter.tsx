interface RunnerFilterProps {
  names: string[];
  value: string | undefined;
  onChange: (name: string) => void;
}

/** Nothing where there is only one runner to choose. */
export function RunnerFilter({ names, value = '', onChange }: RunnerFilterProps) {
  const known = [...new Set([...names, value])].filter(Boolean).sort();
  if (known.length < 2 && !value) return null;
  return (
    <select
      aria-label="Runner"
      value={value}
      onChange={({ target }) => onChange(target.value)}
      className="control w-36 truncate"
    >
      <option value="">All runners</option>
      {known.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}
