import type { SettingSource } from '@slipway/contract/settings';
import { useQuery } from '@tanstack/react-query';
import { stringify } from 'yaml';
import { Badge, type Tone } from '../../components/badge.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { resolvedSettingsQuery } from './api/get-projects.ts';

const sourceLooks: Record<SettingSource, { label: string; tone: Tone }> = {
  default: { label: 'Default', tone: 'muted' },
  detected: { label: 'Detected', tone: 'good' },
  project: { label: 'Project', tone: 'accent' },
  repository: { label: '.slipway.yml', tone: 'merged' },
};

export function ResolvedSettings({ project }: { project: string }) {
  return (
    <Loaded query={useQuery(resolvedSettingsQuery(project))}>
      {({ values: { limits, ...values }, sources }) => {
        const rows = [
          ...Object.entries(values),
          ...Object.entries(limits).map(([name, limit]) => [`limits.${name}`, limit] as const),
        ];
        return (
          <table className="w-full text-left">
            <thead className="text-xs text-muted max-sm:sr-only">
              <tr className="*:pb-1.5 *:font-medium">
                <th>Setting</th>
                <th>Value</th>
                <th className="text-right">From</th>
              </tr>
            </thead>
            <tbody>
              {rows.map(([name, value]) => {
                const { label, tone } = sourceLooks[sources[name] ?? 'default'];
                return (
                  <tr
                    key={name}
                    className="grid-cols-[1fr_auto] border-t align-top max-sm:grid max-sm:py-2 sm:*:py-1.5"
                  >
                    <th scope="row" className="pr-3 leading-5 font-medium wrap-normal sm:w-1/4">
                      {name}
                    </th>
                    <td className="terminal order-last col-span-2 pr-3">
                      {stringify(value, { collectionStyle: 'flow', lineWidth: 0 }).trim()}
                    </td>
                    <td className="text-right">
                      <Badge tone={tone}>{label}</Badge>
                    </td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        );
      }}
    </Loaded>
  );
}
