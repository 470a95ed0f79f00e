import { chooseAgent } from '@slipway/contract/agent-choice';
import { splitReplies } from '@slipway/contract/agent-text';
import type { AgentRunner } from '../agent-runner.ts';
import { answeredBy, answerFor } from '../answered.ts';
import { promptFor, type Briefing } from '../prompt.ts';
import type { WorkingRun } from '../run-context.ts';
import { detailsOf } from './turns.ts';

/** The ticket's own conversation, over all the rounds of one run. */
export class Build {
  constructor(
    private readonly run: WorkingRun,
    private readonly agent: AgentRunner,
    private readonly briefing: Briefing,
  ) {}

  async begin(notes: readonly string[]): Promise<void> {
    const { assignment, worktree } = this.run;
    const { answered } = worktree.record;
    if (assignment.publishOnly || answerFor(this.run, answered)) this.hear(answered?.answer ?? null);
    else await this.ask(this.promptWith(notes));
  }

  /** Sends the work back. */
  async mend(problem: string): Promise<void> {
    const note = this.run.secrets.mask(`${problem}\n\nThen give your final account again, in full.`);
    await this.ask({ whole: this.promptWith([note]).whole, resumed: note });
  }

  /** A log of CI may show a secret that the agent is not to have. */
  private promptWith(notes: readonly string[]): { whole: string; resumed: string } {
    const { assignment, secrets } = this.run;
    const messages = assignment.messages.map((message) =>
      message.reason === 'checks' ? { ...message, text: secrets.mask(message.text) } : message,
    );
    return promptFor({ ...assignment, messages }, notes, this.briefing);
  }

  private async ask(prompt: { whole: string; resumed: string }): Promise<void> {
    const { run, agent } = this;
    run.enter('agent', detailsOf(chooseAgent(run.assignment.ticket, run.plan.settings)));
    const said = await agent.turn(prompt);
    const answer = said && run.secrets.mask(said);
    this.hear(answer);
    await run.worktree.update({ answered: answeredBy(run, answer) });
  }

  private hear(answer: string | null): void {
    const { assignment, progress } = this.run;
    const ids = assignment.messages.filter(({ reason }) => reason === 'review').map(({ id }) => id);
    const { rest, replies } = splitReplies(answer ?? '', ids);
    progress.answer = rest || null;
    progress.replies = new Map([...(progress.replies ?? []), ...replies]);
  }
}
