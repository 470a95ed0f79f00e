export const readBoardSearch = ({ project }: Record<string, string | undefined>): { project?: string } => ({
  project: project || undefined,
});
