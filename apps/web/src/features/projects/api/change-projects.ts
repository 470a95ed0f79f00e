import type { Project } from '@slipway/contract/api/projects';
import type { RouteInput } from '@slipway/contract/api/routes';
import { useMutation } from '@tanstack/react-query';
import { api, queryClient, refresh } from '../../../lib/api.ts';
import { projectQuery, projectsQuery } from './get-projects.ts';

export const useProjectMutation = <Input>(mutationFn: (input: Input) => Promise<Project>) =>
  useMutation({
    mutationFn,
    onSuccess: (project) => {
      queryClient.setQueryData(projectQuery(project.name).queryKey, project);
      // Not awaited: resolving the settings again fetches from the remote.
      void refresh(projectsQuery.queryKey);
    },
  });

export const useAddProject = () =>
  useProjectMutation((body: RouteInput<'POST /projects'>['body']) => api('POST /projects', { body }));

export const updateProject = (name: string, body: RouteInput<'PATCH /projects/:name'>['body']) =>
  api('PATCH /projects/:name', { params: { name }, body });

export const testConnection = (name: string) => api('POST /projects/:name/test', { params: { name } });

type Secret = RouteInput<'PUT /projects/:name/secrets/:secret'>['body'] & { secret: string };

export const useSaveSecret = (name: string) =>
  useProjectMutation(({ secret, ...body }: Secret) =>
    api('PUT /projects/:name/secrets/:secret', { params: { name, secret }, body }),
  );

export const useRemoveSecret = (name: string) =>
  useProjectMutation((secret: string) => api('DELETE /projects/:name/secrets/:secret', { params: { name, secret } }));
