packages: [apps/*, packages/*, e2e, bench]
allowBuilds:
  '@anthropic-ai/claude-code': false
  '@prisma/engines': false
  esbuild: false
  msgpackr-extract: false
  prisma: false
