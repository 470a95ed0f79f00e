import type { UsageShare } from '@slipway/contract/api/usage';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Field, Form } from '../../components/form.tsx';
import { api, refresh } from '../../lib/api.ts';
import { peopleQuery } from '../people/api.ts';

/** Starts with the budget that the chosen person has, since saving an empty field takes it away. */
export function BudgetForm({ shares }: { shares: UsageShare[] }) {
  const { data: people = [] } = useQuery(peopleQuery);
  const [chosen, setChosen] = useState<string>();
  const person = chosen ?? people[0]?.name;
  const budget = shares.find(({ name }) => name === person)?.budgetUsd ?? '';
  const save = useMutation({
    mutationFn: ({ name = '', usd }: { name?: string; usd?: string }) =>
      api('PUT /people/:name/budget', { params: { name }, body: { budgetUsd: usd ? Number(usd) : null } }),
    onSuccess: () => refresh(['usage']),
  });
  return (
    <Form
      className="mt-3 space-y-3 border-t pt-4"
      busy={save.isPending}
      onSubmit={(field) => save.mutate({ name: field('name'), usd: field('usd') })}
    >
      <div className="flex flex-wrap items-end gap-2">
        <Field label="Person" className="grow basis-40">
          <select name="name" required value={person} onChange={({ target }) => setChosen(target.value)}>
            {people.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </Field>
        <Field label="Dollars a month" className="grow basis-40">
          <input
            key={`${person} ${budget}`}
            defaultValue={budget}
            name="usd"
            type="number"
            min="0.01"
            step="0.01"
            placeholder="No budget"
          />
        </Field>
        <Button type="submit" disabled={save.isPending}>
          Set budget
        </Button>
      </div>
      <Failure error={save.error} />
    </Form>
  );
}
