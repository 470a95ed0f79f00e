import type { Separator } from '@slipway/contract/api/imports';
import { exportPages } from '@slipway/contract/ticket-files';
import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Field, Form } from '../../components/form.tsx';
import { api } from '../../lib/api.ts';
import { download } from '../../lib/download.ts';

export function ExportForm({ project }: { project: string }) {
  const { mutate, error, isPending } = useMutation({
    async mutationFn(separator: Separator) {
      const parts: string[] = [];
      for await (const { text } of exportPages(api, { project, separator })) parts.push(text);
      download(`${project}-tickets.${separator === 'tab' ? 'tsv' : 'csv'}`, parts, 'text/csv');
    },
  });
  // A spreadsheet expects semicolons where the comma is the decimal mark.
  const usual: Separator = (0.5).toLocaleString().includes(',') ? 'semicolon' : 'comma';
  return (
    <div className="space-y-3">
      <Form
        className="flex flex-wrap items-end gap-3"
        busy={isPending}
        onSubmit={(field) => mutate(field('separator') as Separator)}
      >
        <Field label="Between cells">
          <select name="separator" defaultValue={usual}>
            <option value="comma">Commas</option>
            <option value="semicolon">Semicolons</option>
            <option value="tab">Tabs</option>
          </select>
        </Field>
        <Button type="submit" disabled={isPending}>
          <Download /> Export
        </Button>
      </Form>
      <Failure error={error} />
    </div>
  );
}
