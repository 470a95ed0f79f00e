import type { Command } from 'commander';

/** A group of commands that several files add to. */
export function groupOf(program: Command, name: string): Command {
  return program.commands.find((command) => command.name() === name) ?? program.command(name);
}
