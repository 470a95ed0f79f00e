packages: [apps/*, packages/*, e2e, bench]
allowBuilds:
  '@anthropic-ai/claude-code': false
  '@prisma/engines': false
  esbuild: false
  msgpackr-extract: false
  opencode-ai: false
  prisma: false
# Gemini CLI works without these, and of opencode's builds the tests use only the plain one.
ignoredOptionalDependencies:
  ['@github/keytar', '@lydell/node-pty*', node-pty, 'opencode-*-baseline*', 'opencode-*-musl']
