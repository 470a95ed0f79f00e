packages: [apps/*, packages/*, e2e, bench]
allowBuilds:
  '@anthropic-ai/claude-code': false
  '@prisma/engines': false
  esbuild: false
  msgpackr-extract: false
  opencode-ai: false
  prisma: false
# Gemini CLI works without its native add-ons, and of opencode's builds the tests use only the plain one.
overrides:
  '@google/gemini-cli>*:optional': '-'
  'opencode-ai>opencode-*-baseline*:optional': '-'
  'opencode-ai>opencode-*-musl:optional': '-'
